#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Minip : Extreme<-1> {
    static constexpr auto describe() {
        return Schema{"minip", "Minimum intensity projection: the smallest value along each ray"};
    }
};

LUCIVOX_PLUGIN(Minip);
