#include "library/faults.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The calls below have no argument to carry this. */
static struct {
  _Atomic FaultKind kind;
  _Atomic uint32_t first;
  _Atomic uint32_t count;
  _Atomic uint32_t seen;
} plan = {.kind = FAULT_KINDS};

void faults_begin(FaultKind kind, uint32_t first, uint32_t count) {
  plan.first = first;
  plan.count = count;
  plan.seen = 0;
  plan.kind = kind;
}

uint32_t faults_end(void) {
  plan.kind = FAULT_KINDS;
  return plan.seen;
}

/* `end` is how long the call would make the file. */
static bool fails(FaultKind kind, int fd, off_t end) {
  struct stat status;
  if (plan.kind == FAULT_KINDS || fd <= STDERR_FILENO || fstat(fd, &status) != 0 ||
      !S_ISREG(status.st_mode) ||
      (plan.kind == FAULT_SPACE ? end <= status.st_size : plan.kind != kind))
    return false;
  const uint32_t number = ++plan.seen;
  if (number < plan.first || number - plan.first >= plan.count)
    return false;
  errno = plan.kind == FAULT_SPACE ? ENOSPC : EIO;
  return true;
}

ssize_t faulty_read(int fd, void *bytes, size_t size) __asm__("read");
ssize_t faulty_pread(int fd, void *bytes, size_t size, off_t offset) __asm__("pread64");
ssize_t faulty_write(int fd, const void *bytes, size_t size) __asm__("write");
ssize_t faulty_pwrite(int fd, const void *bytes, size_t size, off_t offset) __asm__("pwrite64");
int faulty_ftruncate(int fd, off_t size) __asm__("ftruncate64");
int faulty_fsync(int fd) __asm__("fsync");
int faulty_fdatasync(int fd) __asm__("fdatasync");

ssize_t faulty_read(int fd, void *bytes, size_t size) {
  return fails(FAULT_READ, fd, 0) ? -1 : syscall(SYS_read, fd, bytes, size);
}

ssize_t faulty_pread(int fd, void *bytes, size_t size, off_t offset) {
  return fails(FAULT_READ, fd, 0) ? -1 : syscall(SYS_pread64, fd, bytes, size, offset);
}

ssize_t faulty_write(int fd, const void *bytes, size_t size) {
  const off_t end = plan.kind == FAULT_SPACE ? lseek(fd, 0, SEEK_CUR) + (off_t)size : 0;
  return fails(FAULT_WRITE, fd, end) ? -1 : syscall(SYS_write, fd, bytes, size);
}

ssize_t faulty_pwrite(int fd, const void *bytes, size_t size, off_t offset) {
  return fails(FAULT_WRITE, fd, offset + (off_t)size)
             ? -1
             : syscall(SYS_pwrite64, fd, bytes, size, offset);
}

int faulty_ftruncate(int fd, off_t size) {
  return fails(FAULT_WRITE, fd, size) ? -1 : (int)syscall(SYS_ftruncate, fd, size);
}

/* No power fails here, so a sync that succeeds need not wait for the disk. */
int faulty_fsync(int fd) {
  return fails(FAULT_SYNC, fd, 0) ? -1 : 0;
}

int faulty_fdatasync(int fd) {
  return faulty_fsync(fd);
}
