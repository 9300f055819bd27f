#pragma once

#include <gmock/gmock.h>

#include <lucivox/core/error.hpp>

namespace lucivox::test {

/// Matches a callable that throws an Error whose message holds every one of `parts`.
template <class... Parts>
auto failsWith(const Parts&... parts) {
    return testing::ThrowsMessage<Error>(testing::AllOf(testing::HasSubstr(parts)...));
}

}  // namespace lucivox::test
