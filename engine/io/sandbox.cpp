#include <lucivox/io/sandbox.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

#include <lucivox/core/error.hpp>
#include <lucivox/core/handle.hpp>

namespace lucivox {
namespace {

using Socket = Handle<int, close>;

constexpr uint64_t longestMessage = 4096;
constexpr uint64_t libraryMemory = 512 << 20;
constexpr int64_t baseMicroseconds = 600'000;
constexpr int64_t bytesPerMicrosecond = 1;  // the slowest codec, JPEG 2000, does about ten
constexpr int stalledSeconds = 120;

struct RequestHead {
    uint64_t length = 0;
    int64_t microseconds = 0;
};

struct ReplyHead {
    uint64_t length = 0;
    uint64_t failed = 0;  ///< the reply is then a message
};

itimerval childTimeLimit{};

/// Repeats send or recv until all is through; false when the other side has gone.
template <class Byte, class Transfer>
bool transferAll(int socket, Byte* data, size_t length, Transfer transfer) {
    while (length > 0) {
        const ssize_t moved = transfer(socket, data, length, MSG_NOSIGNAL);
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) return false;
        data += moved;
        length -= moved;
    }
    return true;
}

bool sendAll(int socket, const void* data, size_t length) {
    return transferAll(socket, static_cast<const char*>(data), length, send);
}

bool receiveAll(int socket, void* data, size_t length) {
    return transferAll(socket, static_cast<char*>(data), length, recv);
}

/// Leaves the child with `socket` as its standard input, no other file, and a memory limit.
void confineChild(int socket, uint64_t memory) {
    dup2(socket, STDIN_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    for (const int number : {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGPROF, SIGSEGV})
        std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);

    std::ifstream usage{"/proc/self/statm"};
    uint64_t dataPages = 0;
    for (int field = 0; field < 6; ++field) usage >> dataPages;
    const rlim_t most = dataPages * getpagesize() + memory;
    const rlimit limit{most, most};
    setrlimit(RLIMIT_DATA, &limit);
    prctl(PR_SET_DUMPABLE, 0);  // a core file would hold the patient's data
}

[[noreturn]] void serveRequests(const Sandbox::Service& service, std::span<std::byte> reply) {
    std::string request;
    for (RequestHead head; receiveAll(STDIN_FILENO, &head, sizeof head);) {
        request.resize(head.length);
        if (!receiveAll(STDIN_FILENO, request.data(), head.length)) break;
        childTimeLimit.it_value = {head.microseconds / 1'000'000, head.microseconds % 1'000'000};
        Sandbox::renewTime();
        ReplyHead answer;
        try {
            answer.length = service(request, reply);
        } catch (const Error& error) {
            answer = {std::min<uint64_t>(std::strlen(error.what()), longestMessage), 1};
            std::memcpy(reply.data(), error.what(), answer.length);
        }
        alarm(0);
        if (!sendAll(STDIN_FILENO, &answer, sizeof answer)) break;
    }
    _exit(0);
}

}  // namespace

class Sandbox::Child {
public:
    Child(uint64_t capacity, const Service& service) : capacity_{capacity} {
        void* const shared = mmap(nullptr, capacity, PROT_READ | PROT_WRITE,
                                  MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (shared == MAP_FAILED) fail("cannot map memory for a decoder: {}", strerror(errno));
        reply_.reset(static_cast<std::byte*>(shared),
                     [capacity](std::byte* start) { munmap(start, capacity); });
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            fail("cannot connect to a decoder: {}", strerror(errno));
        socket_ = Socket{ends[0]};
        const Socket childEnd{ends[1]};

        id_ = fork();
        if (id_ < 0) fail("cannot start a decoder: {}", strerror(errno));
        if (id_ == 0) {
            try {
                confineChild(childEnd.get(), libraryMemory + 16 * capacity);
                serveRequests(service, {reply_.get(), capacity});
            } catch (...) {
                _exit(1);
            }
        }
        madvise(shared, capacity, MADV_DONTFORK);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ == 0) return;
        kill(id_, SIGKILL);
        reap();
    }

    std::span<const std::byte> ask(std::string_view library, std::string_view request,
                                   int64_t microseconds) {
        const RequestHead head{request.size(), microseconds};
        ReplyHead answer;
        if (!sendAll(socket_.get(), &head, sizeof head) ||
            !sendAll(socket_.get(), request.data(), request.size()) ||
            !receiveAll(socket_.get(), &answer, sizeof answer)) {
            const int signal = reap();
            fail("is damaged: {} {} it", library,
                 signal == SIGPROF || signal == SIGALRM ? "got stuck on" : "broke down on");
        }
        const size_t length = std::min(answer.length, capacity_);
        if (answer.failed) throw Error{std::string{reinterpret_cast<char*>(reply_.get()), length}};
        return {reply_.get(), length};
    }

private:
    /// Returns the signal that ended the child, or 0.
    int reap() {
        int status = 0;
        while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

    uint64_t capacity_;
    std::shared_ptr<std::byte> reply_;
    Socket socket_;
    pid_t id_ = 0;
};

Sandbox::Sandbox(std::string library, uint64_t longestReply, Service service)
    : library_{std::move(library)},
      longestReply_{std::max(longestReply, longestMessage)},
      service_{std::move(service)} {}

Sandbox::~Sandbox() = default;

void Sandbox::call(std::string_view request, uint64_t bytes, const Receiver& receive) {
    std::unique_lock lock{mutex_};
    if (idle_.empty()) idle_.push_back(std::make_unique<Child>(longestReply_, service_));
    auto child = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();

    // A child that has failed is in no known state, and is not used again.
    receive(child->ask(library_, request, baseMicroseconds + bytes / bytesPerMicrosecond));
    lock.lock();
    idle_.push_back(std::move(child));
}

void Sandbox::renewTime() {
    setitimer(ITIMER_PROF, &childTimeLimit, nullptr);
    alarm(stalledSeconds + 10 * childTimeLimit.it_value.tv_sec);
}

}  // namespace lucivox
