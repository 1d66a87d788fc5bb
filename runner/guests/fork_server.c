/* Linked into a second build of a user's C or C++ program. Without MAZEFUZZ_CONTROL it does nothing.
 *
 * With it, the process stops before the user's constructors and forks a worker for each case.
 * In a static glibc build (MAZEFUZZ_REWIND) a worker that ends tidily does not exit: it puts its
 * memory back as it was and takes the next case, which costs a tenth of a fork.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CONTROL_FDS = 200 };
static int requests, replies;
static long most_memory;

static int await_request(void) {
    char byte;
    return read(requests, &byte, 1) == 1;
}

static void reply(char ending, int code) {
    char message[2] = {ending, (char)code};
    if (write(replies, message, 2) != 2) _exit(1);
}

#ifdef MAZEFUZZ_REWIND
#include <alloca.h>
#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <ucontext.h>

#ifdef __cplusplus
extern "C" {
#endif
extern char __data_start, _edata, _end;
extern void *__libc_stack_end;
void __real__exit(int) __attribute__((noreturn));
void __wrap__exit(int) __attribute__((noreturn));
int __real_main(int, char **, char **);
int __wrap_main(int, char **, char **);
#ifdef __cplusplus
}
#endif

enum { CASES_PER_WORKER = 5000, MOST_DIRTY_BYTES = 32 << 20, MOST_DATA_BYTES = 2 << 20 };
enum { STACK_REWOUND = 4 << 20, SIDE_STACK = 64 << 10 };

typedef struct {
    char *start, *copy;
    size_t pages;
    unsigned char *saved, *resident; /* A page that is not saved was all zeros. */
} Region;

/* Lives outside the regions that are rewound. */
static struct Keeper {
    Region regions[3];
    ucontext_t before_main, side;
    char *heap_end, side_stack[SIDE_STACK];
    size_t page;
    int streams[3], free_fd, status, has_returned;
    pid_t pid;
} *keeper;

static void *reserve(size_t bytes) {
    void *memory = mmap(0, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) abort();
    return memory;
}

static char *page_of(const void *address) { return (char *)((size_t)address & ~(keeper->page - 1)); }

static void save(Region *region, char *from, char *always_until, char *until) {
    size_t page = keeper->page;
    region->start = page_of(from);
    region->pages = (size_t)(until - region->start + page - 1) / page;
    region->copy = (char *)reserve(region->pages * page);
    region->saved = (unsigned char *)reserve(region->pages);
    region->resident = (unsigned char *)reserve(region->pages + sizeof(size_t));
    if (mincore(region->start, region->pages * page, region->saved)) abort();
    for (size_t i = 0; i < region->pages; i++) {
        char *at = region->start + i * page;
        int is_zero = !(region->saved[i] & 1) || (!*at && !memcmp(at, at + 1, page - 1));
        region->saved[i] = at < always_until || !is_zero;
        if (region->saved[i]) memcpy(region->copy + i * page, at, page);
    }
}

static size_t count_resident(Region *region) {
    size_t count = 0;
    if (mincore(region->start, region->pages * keeper->page, region->resident)) return MOST_DIRTY_BYTES;
    for (size_t i = 0; i < region->pages; i++) count += region->resident[i] & 1;
    return count;
}

static void restore(Region *region) {
    size_t page = keeper->page;
    for (size_t i = 0; i < region->pages; i++) {
        if (region->saved[i]) memcpy(region->start + i * page, region->copy + i * page, page);
        else if (region->resident[i] & 1) memset(region->start + i * page, 0, page);
    }
}

static int lowest_free_fd(void) {
    int fd = dup(keeper->streams[0]);
    close(fd);
    return fd;
}

/* Threads, open files and children cannot be rewound, and a lot of memory is quicker to fork afresh. */
static int can_rewind(void) {
    struct rusage usage;
    if (!__libc_single_threaded || waitpid(-1, 0, WNOHANG) != -1) return 0;
    if (getrusage(RUSAGE_SELF, &usage) || usage.ru_maxrss > most_memory) return 0;
    for (int fd = 0; fd < 3; fd++) dup2(keeper->streams[fd], fd);
    syscall(SYS_brk, keeper->heap_end);
    size_t resident = 0;
    for (int i = 0; i < 3; i++) resident += count_resident(&keeper->regions[i]);
    return resident * keeper->page < MOST_DIRTY_BYTES && lowest_free_fd() == keeper->free_fd;
}

static void serve_from_side_stack(void) {
    struct Keeper *kept = keeper;
    unsigned char mapped;
    char *heap = page_of(kept->heap_end - 1);
    while (heap - kept->page >= &_end && !mincore(heap - kept->page, 1, &mapped)) heap -= kept->page;
    char *stack_top = (char *)__libc_stack_end;
    save(&kept->regions[0], &__data_start, &_edata, &_end);
    save(&kept->regions[1], heap, heap, kept->heap_end);
    save(&kept->regions[2], stack_top - STACK_REWOUND, 0, stack_top);
    for (int served = 1;; served++) {
        kept->has_returned = 0;
        swapcontext(&kept->side, &kept->before_main);
        if (served == CASES_PER_WORKER || !can_rewind()) __real__exit(kept->status);
        for (int i = 0; i < 3; i++) restore(&kept->regions[i]);
        reply(kept->has_returned ? 'e' : 'q', kept->status);
        if (!await_request()) __real__exit(0);
    }
}

int __wrap_main(int count, char **arguments, char **environment) {
    int status = __real_main(count, arguments, environment);
    if (keeper) keeper->has_returned = 1;
    return status;
}

void __wrap__exit(int status) {
    if (keeper && keeper->pid == getpid() && __libc_single_threaded) {
        keeper->status = status;
        setcontext(&keeper->side);
    }
    __real__exit(status);
}

__attribute__((noinline)) static void grow_stack(void) {
    /* The pointer must escape, or clang allocates just the byte that is written. */
    volatile char *volatile lowest = (char *)alloca(STACK_REWOUND + SIDE_STACK);
    *lowest = 0;
}

static void become_worker(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) || stack.rlim_cur < 2 * STACK_REWOUND) return;
    if (&_edata - &__data_start > MOST_DATA_BYTES) return; /* It would be copied for every case. */
    grow_stack();
    mallopt(M_MMAP_MAX, 0); /* All of the heap is then in one piece. */
    void *volatile first_block = malloc(1);
    free(first_block);
    keeper = (struct Keeper *)reserve(sizeof *keeper);
    keeper->page = (size_t)sysconf(_SC_PAGESIZE);
    keeper->pid = getpid();
    keeper->heap_end = (char *)sbrk(0);
    for (int fd = 0; fd < 3; fd++) keeper->streams[fd] = fcntl(fd, F_DUPFD_CLOEXEC, CONTROL_FDS);
    keeper->free_fd = lowest_free_fd();
    getcontext(&keeper->side);
    keeper->side.uc_stack.ss_sp = keeper->side_stack;
    keeper->side.uc_stack.ss_size = SIDE_STACK;
    makecontext(&keeper->side, serve_from_side_stack, 0);
    swapcontext(&keeper->before_main, &keeper->side);
}
#else
static void become_worker(void) {}
#endif

static int open_control(const char *folder, const char *name, int mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    int low = open(path, mode), high = fcntl(low, F_DUPFD_CLOEXEC, CONTROL_FDS);
    close(low);
    return high;
}

__attribute__((constructor(101))) static void serve(void) {
    const char *folder = getenv("MAZEFUZZ_CONTROL");
    if (!folder) return;
    requests = open_control(folder, "requests", O_RDONLY);
    replies = open_control(folder, "replies", O_WRONLY);
    most_memory = atol(getenv("MAZEFUZZ_PEAK"));
    unsetenv("MAZEFUZZ_CONTROL");
    if (write(replies, "!", 1) != 1) _exit(1);
    while (await_request()) {
        int status;
        struct rusage usage;
        pid_t worker = fork();
        if (worker == 0) {
            become_worker();
            return;
        }
        if (worker < 0 || wait4(worker, &status, 0, &usage) < 0) _exit(1);
        if (WIFSIGNALED(status)) reply('s', WTERMSIG(status));
        else reply(usage.ru_maxrss > most_memory ? 'm' : 'e', WEXITSTATUS(status));
    }
    _exit(0);
}
