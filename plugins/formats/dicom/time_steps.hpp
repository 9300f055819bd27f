#pragma once

#include "stack.hpp"

namespace lucivox::dicom {

/// Leaves every station with the same number of planes, in order of time, and sets the frames of
/// `info`. Planes that make no whole frame are dropped, with a note.
void arrangeTimeSteps(std::vector<Station>& stations, VolumeInfo& info);

}  // namespace lucivox::dicom
