#pragma once

#include <string>
#include <vector>

namespace lucivox::cli {

/// A shell lists step_10 before step_2. Names that differ in one number go by that number, unless
/// they repeat or count down in a way that no shell would list them, which can only be meant.
void sortByNumber(std::vector<std::string>& names);

}  // namespace lucivox::cli
