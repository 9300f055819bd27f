#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Mip : Extreme<1> {
    static constexpr auto describe() {
        return Schema{"mip", "Maximum intensity projection: the largest value along each ray"};
    }
};

LUCIVOX_PLUGIN(Mip);
