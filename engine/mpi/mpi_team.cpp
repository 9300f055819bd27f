#include <mpi.h>

#include <algorithm>
#include <climits>

#include <lucivox/core/error.hpp>
#include <lucivox/core/team.hpp>

namespace lucivox {
namespace {

/// Where each part lies in one buffer.
struct Layout {
    std::vector<int> counts, starts;
    int total = 0;

    explicit Layout(const std::vector<int64_t>& lengths) {
        for (const int64_t length : lengths) {
            if (length > INT_MAX - total) fail("MPI cannot exchange over 2 GiB at once");
            counts.push_back(static_cast<int>(length));
            starts.push_back(total);
            total += counts.back();
        }
    }
};

/// MPI ends the job by itself on an error, so no call is checked.
class MpiTeam final : public Team {
public:
    MpiTeam() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        MPI_Comm machine{};
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
        MPI_Comm_rank(machine, &localRank);
        MPI_Comm_size(machine, &localSize);
        MPI_Comm_free(&machine);
    }
    MpiTeam(const MpiTeam&) = delete;
    MpiTeam& operator=(const MpiTeam&) = delete;
    ~MpiTeam() override { MPI_Finalize(); }

    std::vector<std::string> exchange(const std::vector<std::string_view>& parts) override {
        std::vector<int64_t> lengths;
        std::string outgoing;
        for (const std::string_view part : parts) {
            lengths.push_back(std::ssize(part));
            outgoing += part;
        }
        const Layout sent{lengths}, got{announce(lengths)};
        if (over_) throw Cancelled{};
        std::string incoming(got.total, '\0');
        MPI_Alltoallv(outgoing.data(), sent.counts.data(), sent.starts.data(), MPI_BYTE,
                      incoming.data(), got.counts.data(), got.starts.data(), MPI_BYTE,
                      MPI_COMM_WORLD);
        std::vector<std::string> received(size);
        for (int i = 0; i < size; ++i) received[i] = incoming.substr(got.starts[i], got.counts[i]);
        return received;
    }

    void giveUp() noexcept override { announce(std::vector<int64_t>(size, -1)); }

private:
    /// Tells each member how much it will get. A length below zero ends the job, and unlike
    /// MPI_Abort lets every member remove its unfinished files.
    std::vector<int64_t> announce(const std::vector<int64_t>& lengths) {
        std::vector<int64_t> coming(size);
        if (over_) return coming;
        MPI_Alltoall(lengths.data(), 1, MPI_INT64_T, coming.data(), 1, MPI_INT64_T, MPI_COMM_WORLD);
        over_ = std::ranges::min(coming) < 0;
        return over_ ? std::vector<int64_t>(size) : coming;
    }

    bool over_ = false;
};

}  // namespace
}  // namespace lucivox

extern "C" lucivox::Team* lucivox_joinMpi() { return new lucivox::MpiTeam; }
