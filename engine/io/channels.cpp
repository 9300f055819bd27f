#include <lucivox/io/channels.hpp>

namespace lucivox {

void nameColorChannels(VolumeInfo& info) {
    if (info.channels != 3 && info.channels != 4) return;
    info.content = Content::Color;
    info.channelInfo = {{"red", glm::dvec3{1, 0, 0}},
                        {"green", glm::dvec3{0, 1, 0}},
                        {"blue", glm::dvec3{0, 0, 1}},
                        {"alpha"}};
    info.channelInfo.resize(info.channels);
}

void setComplexChannels(VolumeInfo& info) {
    info.channels = 2;
    info.channelInfo = {{"real"}, {"imaginary"}};
}

}  // namespace lucivox
