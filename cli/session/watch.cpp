#include "cli/session/watch.h"

#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <ostream>
#include <set>
#include <utility>

#include "text/unicode.h"

namespace river::cli {
namespace {

namespace fs = std::filesystem;

// An editor may save in several steps, or several files at once.
constexpr useconds_t kSettleMicroseconds = 30'000;
constexpr std::string_view kClearScreen = "\x1b[H\x1b[2J";

UsageError cannot_watch() {
  return UsageError("cannot watch for changes: " + to_lower(std::generic_category().message(errno)));
}

// The clock that files are stamped with.
timespec file_time_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return now;
}

bool changed_since(const fs::path& file, const timespec& time) {
  struct stat status {};
  return stat(file.c_str(), &status) == 0 &&
         std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) >= std::pair(time.tv_sec, time.tv_nsec);
}

// Watches folders and not the files in them, since many editors save by renaming a new file over the old.
class Watcher {
 public:
  Watcher() {
    if (events_ < 0) throw cannot_watch();
  }
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher() { close(events_); }

  // Returns whether one that was not watched before has changed since `began`, which no event would tell.
  bool follow(const std::vector<fs::path>& files, const timespec& began) {
    const std::set<Name> before = std::exchange(names_, {});
    bool missed = false;
    for (const fs::path& file : files) {
      std::error_code ignored;
      // A link can be replaced, and so can what it points at.
      for (const fs::path& path : {fs::absolute(file, ignored), fs::weakly_canonical(file, ignored)}) {
        if (!path.is_absolute()) continue;
        const Name name = watch_folder_of(path);
        names_.insert(name);
        missed = missed || (!before.contains(name) && changed_since(path, began));
      }
    }
    return missed;
  }

  void wait_for_save() const {
    while (!take_events()) {
      pollfd ready{.fd = events_, .events = POLLIN};
      if (poll(&ready, 1, -1) < 0 && errno != EINTR) throw cannot_watch();
    }
  }

  // Empties the queue, and returns whether it told of a save.
  bool take_events() const {
    bool saved = false;
    std::array<char, 4096> block{};
    for (ssize_t size = 0; (size = read(events_, block.data(), block.size())) > 0;) {
      for (const char* at = block.data(); at < block.data() + size;) {
        std::array<std::uint32_t, 4> header{};  // inotify_event, less its name
        std::memcpy(header.data(), at, sizeof header);
        const auto [folder, mask, cookie, length] = header;
        at += sizeof header;
        saved = saved || is_save(mask, {static_cast<int>(folder), length > 0 ? at : ""});
        at += length;
      }
    }
    return saved;
  }

 private:
  using Name = std::pair<int, std::string>;  // a watched folder, and an entry in it

  // Where the folder is missing, this watches for it to be made.
  Name watch_folder_of(fs::path path) const {
    for (;; path = path.parent_path()) {
      const int folder = inotify_add_watch(events_, path.parent_path().c_str(),
                                           IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_ONLYDIR);
      if (folder >= 0) return {folder, path.filename().string()};
      if (errno != ENOENT && errno != ENOTDIR) throw cannot_watch();
    }
  }

  bool is_save(std::uint32_t mask, const Name& name) const {
    if ((mask & (IN_Q_OVERFLOW | IN_IGNORED)) != 0) return true;  // events were lost, or a folder is gone
    return mask != IN_CREATE && names_.contains(name);            // a new file is yet to be written
  }

  int events_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  std::set<Name> names_;
};

}  // namespace

Exit watch(const std::function<std::vector<fs::path>()>& run_once, Console& console) {
  Watcher watcher;
  while (true) {
    if (console.out.screen.terminal && !console.json) console.out.stream << kClearScreen << std::flush;
    const timespec began = file_time_now();
    const bool missed = watcher.follow(run_once(), began);
    if (!console.out.flush()) return Exit::kMistake;
    console.err.write(
        {output::Line(), output::Line("Watching for changes. Ctrl-C ends.", output::Tone::kFaint)});
    if (!missed) watcher.wait_for_save();
    usleep(kSettleMicroseconds);
    watcher.take_events();
  }
}

}  // namespace river::cli
