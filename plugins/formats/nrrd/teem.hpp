#pragma once

#if __has_include(<NrrdIO.h>)
#include <NrrdIO.h>
#else
#include <teem/biff.h>
#include <teem/nrrd.h>
#endif
