#include "support/temporary_folder.hpp"

#include <cstdlib>

#include <lucivox/core/error.hpp>

namespace lucivox::test {

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "lucivox-test-XXXXXX";
    if (!mkdtemp(name.data())) fail("cannot make {}", name);
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

}  // namespace lucivox::test
