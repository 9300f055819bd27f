#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lucivox/core/progress.hpp>

namespace lucivox {

/// Processes that do one job together. All make the same calls in the same order, from one thread.
class Team {
public:
    virtual ~Team() = default;

    /// The processes that an MPI launcher started with this one; null where it is alone.
    [[nodiscard]] static std::unique_ptr<Team> join();

    int rank = 0, size = 1;
    int localRank = 0, localSize = 1;  ///< among those on this machine

    /// `parts[i]` goes to member i, and the result's part i came from it. Throws Cancelled where
    /// another member has given up.
    [[nodiscard]] virtual std::vector<std::string> exchange(
        const std::vector<std::string_view>& parts) = 0;

    /// Takes the place of this member's next exchange(), and is its last call.
    virtual void giveUp() noexcept = 0;

    /// Waits for the others, and so learns of any that has given up.
    void meet() { (void)exchange(std::vector<std::string_view>(size)); }

    /// Every member's values, in order of rank.
    template <class T>
    [[nodiscard]] std::vector<T> concatenate(const std::vector<T>& own) {
        std::vector<T> all;
        for (const std::string& part : exchange(std::vector(size, bytesOf(std::span{own})))) {
            all.resize(all.size() + part.size() / sizeof(T));
            part.copy(reinterpret_cast<char*>(all.data() + all.size()) - part.size(), part.size());
        }
        return all;
    }

    template <class T>
    [[nodiscard]] static std::string_view bytesOf(std::span<T> values) {
        return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
    }

    /// The first of `count` things that falls to a member; `size` gives their end.
    [[nodiscard]] int64_t firstOf(int64_t count, int member) const { return count * member / size; }
};

}  // namespace lucivox
