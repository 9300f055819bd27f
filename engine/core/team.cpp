#include <lucivox/core/team.hpp>

#include <cstdlib>

#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/core/shared_library.hpp>

namespace lucivox {

std::unique_ptr<Team> Team::join() {
    // Open MPI's launcher sets the first and MPICH's the second; Slurm's PMIx gives no size.
    const auto above = [](const char* variable, long least) {
        const char* text = std::getenv(variable);
        return text && std::strtol(text, nullptr, 10) > least;
    };
    if (!above("OMPI_COMM_WORLD_SIZE", 1) && !above("PMI_SIZE", 1) &&
        !(above("PMIX_RANK", -1) && above("SLURM_STEP_NUM_TASKS", 1)))
        return nullptr;

    const auto path = installFolder() / "lib/lucivox/mpi.so";
    if (!exists(path))
        fail(
            "this copy of Lucivox was built without MPI; install MPI's headers and build it again");
    // Never unloaded: MPI leaves handlers behind.
    static const auto* const module = new SharedLibrary{path};
    return std::unique_ptr<Team>{module->find<Team*()>("lucivox_joinMpi")()};
}

}  // namespace lucivox
