#pragma once

#include <lucivox/volume/sculpture.hpp>
#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// A made-up CT angiogram of a head, in Hounsfield units. It is of nobody.
class HeadPhantom {
public:
    HeadPhantom();

    [[nodiscard]] static VolumeInfo info();
    void fillSlice(int64_t z, int16_t* slice) const;

private:
    // The patient's right half, in millimetres from between the ears.
    Sculpture skin_, brain_, ventricles_, bone_, teeth_, vessels_;
};

}  // namespace lucivox
