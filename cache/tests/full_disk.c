// For LD_PRELOAD: the files under $FULL_DISK hold $FULL_DISK_BYTES in all, and a write past that is
// cut short and then fails, as on a full disk.
#define _GNU_SOURCE
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static __thread long room;

static int subtract(const char *path, const struct stat *status, int kind) {
    if (kind == FTW_F) room -= status->st_size;
    return 0;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
    const char *disk = getenv("FULL_DISK");
    char link[64], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) > 0 && !strncmp(path, disk, strlen(disk))) {
        room = atol(getenv("FULL_DISK_BYTES"));
        ftw(disk, subtract, 8);
        if (room <= 0) return errno = ENOSPC, -1;
        if (count > (size_t)room) count = room;
    }
    return syscall(SYS_write, descriptor, bytes, count);
}
