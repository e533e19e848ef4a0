/**
 * A source that is built into each bot in C or C++, and is valid in both. Such a bot dies of a signal with no word of
 * where, so this prints the lines that it was on. It needs glibc and addr2line, which come with GCC on Linux.
 */
export const CRASH_REPORTER = `#include <stdlib.h>
#ifdef __GLIBC__
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

extern char __executable_start, __etext;
#ifdef __PIE__
#define LOADED_AT ((size_t)&__executable_start)
#else
#define LOADED_AT 0
#endif

static void report(int signal) {
  void *calls[16];
  char command[512];
  int count = backtrace(calls, 16);
  int length = sprintf(command, "addr2line -pfCi -e /proc/%d/exe", (int)getpid());
  /* The first two calls are this handler's own. After the third, each address lies just past its call. */
  for (int call = 2; call < count; call++)
    if ((char *)calls[call] > &__executable_start && (char *)calls[call] < &__etext)
      length += sprintf(command + length, " %zx", (size_t)calls[call] - LOADED_AT - (call > 2));
  sprintf(command + length, " </dev/null 2>/dev/null | grep -v '?' | uniq | sed 's/ (inlined by) //; s/^/  in /' >&2");
  system(command);
  raise(signal);
}

__attribute__((constructor)) static void watch(void) {
  /* The handler has a stack of its own, since the crash may be that the bot's is full. */
  static char room[1 << 17];
  static stack_t stack;
  static struct sigaction action;
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
  /* The first use of backtrace loads a library, which is not safe to do after a crash. */
  backtrace((void **)room, 1);
  stack.ss_sp = room;
  stack.ss_size = sizeof room;
  sigaltstack(&stack, NULL);
  action.sa_handler = report;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int each = 0; each < 5; each++) sigaction(signals[each], &action, NULL);
}
#endif
`;
