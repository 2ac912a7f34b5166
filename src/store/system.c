/* SQLite takes POSIX locks, which belong to the process: closing any descriptor of the file drops
 * them all, as a file chooser does when it sniffs types. The next program to close the library
 * would then think itself its last user, and remove the live log.
 *
 * So the locks are taken on the open file description instead. The kernel holds those against other
 * programs' POSIX locks, so `sqlite3` and older versions of Dama still wait their turn. */
#include "store/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_TRIES = 3, READ_PAUSE_US = 2000 };

static _Thread_local int read_failure; /* like errno: the calls below know no store */

static int control(int fd, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  if (command != F_GETLK && command != F_SETLK && command != F_SETLKW)
    return fcntl(fd, command, argument);
  struct flock *lock = argument;
  lock->l_pid = 0;
  return fcntl(fd,
               command == F_GETLK   ? F_OFD_GETLK
               : command == F_SETLK ? F_OFD_SETLK
                                    : F_OFD_SETLKW,
               lock);
}

/* Connections that SQLite finds on one device and inode share their locks, and one may release
 * through its own descriptor what another took. With a device each, they lock as processes do. */
static int status_apart(int fd, struct stat *status) {
  const int result = fstat(fd, status);
  status->st_dev = ~(dev_t)fd;
  return result;
}

/* A negative offset reads from the descriptor's own. */
static ssize_t read_at(int fd, void *bytes, size_t size, off_t offset) {
  for (int tries = 1;; tries++) {
    const ssize_t got = offset < 0 ? read(fd, bytes, size) : pread(fd, bytes, size, offset);
    if (got >= 0 || errno == EINTR)
      return got;
    if (tries == READ_TRIES) {
      read_failure = errno;
      return got;
    }
    g_usleep(READ_PAUSE_US);
  }
}

static ssize_t read_on(int fd, void *bytes, size_t size) {
  return read_at(fd, bytes, size, -1);
}

/* Some sandboxes stand in for the kernel without them. */
static bool has_description_locks(void) {
  const int fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
  const bool known = fcntl(fd, F_OFD_GETLK, &(struct flock){.l_type = F_RDLCK}) == 0;
  close(fd);
  return known;
}

static void replace_calls(void) {
  sqlite3_vfs *vfs = sqlite3_vfs_find("unix");
  if (has_description_locks()) {
    vfs->xSetSystemCall(vfs, "fstat", (sqlite3_syscall_ptr)status_apart);
    vfs->xSetSystemCall(vfs, "fcntl", (sqlite3_syscall_ptr)control);
  }
  /* Which of these it uses depends on how SQLite was built. */
  vfs->xSetSystemCall(vfs, "read", (sqlite3_syscall_ptr)read_on);
  vfs->xSetSystemCall(vfs, "pread", (sqlite3_syscall_ptr)read_at);
  vfs->xSetSystemCall(vfs, "pread64", (sqlite3_syscall_ptr)read_at);
}

void dama_system_prepare(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, replace_calls);
}

int dama_system_take_read_failure(void) {
  const int failure = read_failure;
  read_failure = 0;
  return failure;
}
