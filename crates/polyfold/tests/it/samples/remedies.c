// Each function has one thing in its way. With REMEDIED, it follows the advice that it got.
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#ifdef REMEDIED
#define EITHER(before, after) after
#else
#define EITHER(before, after) before
#endif

#define COLUMNS for (long j = 0; j < n; j++)
#define ROWS for (long i = 0; i < n; i++)
#define AT (i * n + j)

void single_entry(long n, int *a, int *b, int resume) {
  COLUMNS {
    long i = 0;
    EITHER(if (resume) goto middle;, )
    for (; i < n; i++) {
      a[AT] += 1;
    middle:
      b[AT] += 2;
    }
  }
}

void remove_pragma(long n, int *a) {
  COLUMNS {
    EITHER(_Pragma("clang loop distribute(enable)"), )
    ROWS a[AT] += 1;
  }
}

void plain_access(long n, int *a, volatile int *step) {
  EITHER(, int once = *step;)
  COLUMNS ROWS a[AT] += EITHER(*step, once);
}

void hoist_array(long n, int *a) {
  EITHER(, int old[n * n];)
  COLUMNS {
    EITHER(int old[n * n];, )
    ROWS old[AT] = a[AT];
    ROWS a[AT] = old[(n - 1 - i) * n + j];
  }
}

EITHER(__attribute__((noinline)), ) void bump(int *at) { *at += 1; }

void inline_call(long n, int *a) {
  COLUMNS ROWS bump(&a[AT]);
}

void hoist_call(long n, int *a, void (*progress)(long)) {
  COLUMNS {
    ROWS a[AT] += 1;
    EITHER(progress(j);, )
  }
  EITHER(, progress(n);)
}

void no_errno(long n, double *a) {
  COLUMNS ROWS a[AT] = pow(a[AT], 0.5);
}

int test_errno_later(long n, double *a) {
  int failed = 0;
  COLUMNS ROWS {
    a[AT] = sqrt(a[AT]);
    EITHER(failed |= errno;, )
  }
  return EITHER(failed, errno);
}

int leave_early(long n, int *a) {
  EITHER(, for (long at = 0; at < n * n; at++) if (a[at] < 0) return 1;)
  COLUMNS ROWS {
    EITHER(if (a[AT] < 0) return 1;, )
    a[AT] += 1;
  }
  return 0;
}

void count_first(long n, int *a, const char *marks) {
  EITHER(, long count = 0; while (marks[count]) count++;)
  COLUMNS for (long i = 0; EITHER(marks[i], i < count); i++) a[AT] += 1;
}

void sink_test(long n, int *a) {
  COLUMNS {
    EITHER(if (a[j] > 0), )
    for (long i = 1; i < n; i++) EITHER(, if (a[j] > 0)) a[AT] += 1;
  }
}

void check_first(long n, int *a) {
  EITHER(, for (long at = 0; at < n * n; at++) if (a[at] < 0) abort();)
  COLUMNS ROWS {
    EITHER(if (a[AT] < 0) abort();, )
    a[AT] += 1;
  }
}

struct row { struct row *next; int *cells; };

void subscripts(long n, EITHER(struct row *first, int *a)) {
  COLUMNS {
    EITHER(struct row *row = first;, )
    ROWS { EITHER(row->cells[j] += 1; row = row->next;, a[AT] += 1;) }
  }
}

void restricted(long n, long *EITHER(, restrict) a, const long *EITHER(, restrict) table) {
  COLUMNS ROWS a[AT] = table[a[AT]];
}

double reassociate(long n, const double *a) {
  double sum = 0;
  COLUMNS ROWS sum += a[AT];
  return sum;
}
