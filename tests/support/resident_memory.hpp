#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

namespace lucivox::test {

/// Notes how much memory the process holds when it is made.
class MemoryMark {
public:
    void expectGrowthBelow([[maybe_unused]] int64_t bytes) const {
#ifndef __SANITIZE_ADDRESS__  // which holds freed memory back, and finds leaks itself
        EXPECT_LT(resident() - start_, bytes);
#endif
    }

private:
    static int64_t resident() {
        int64_t size = 0, pages = 0;
        std::ifstream{"/proc/self/statm"} >> size >> pages;
        EXPECT_GT(pages, 0);
        return pages * getpagesize();
    }

    int64_t start_ = resident();
};

}  // namespace lucivox::test
