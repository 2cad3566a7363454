// nests.ll is this file, compiled as docs/optimizer.md says, with -fno-discard-value-names
// and without -march=native.
// Every function takes (n, m, p) and then arrays.
typedef unsigned long size_t;
void *memset(void *, int, size_t), *memmove(void *, const void *, size_t);
void opaque(void);
double sqrt(double), exp(double), log(double);
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))

void product(int n, int m, int p, const double *A, const double *B, double *C) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double s = 0;
      for (int k = 0; k < p; k++)
        s += A[i * p + k] * B[k * m + j];
      C[i * m + j] = s;
    }
}

void leading(long n, long m, long ld, unsigned *a) {
  for (long i = 1; i < n; i++)
    for (long j = 0; j < m; j++)
      a[i * ld + j] += a[(i - 1) * ld + j + 1];
}

void band(int n, int m, int p, unsigned a[][32]) {
  for (int i = n - 1; i >= 0; i -= 2)
    for (int j = MAX(0, i - p); j <= MIN(m, i + 3); j += 3)
      a[i][j] += j;
}

void remainders(int n, int m, int p, unsigned *a) {
  for (int i = -n; i < n; i++)
    switch ((i + p) % 3) {
    case -1: a[i / 2 + 20] += 1; break;
    case 2: a[(i & 7) + 40] *= 3;
    default: a[(i >> 1) + 60] ^= i;
    }
}

void window(int n, int m, int p, unsigned *a, unsigned *b) {
  for (int i = 0; i < n; i++)
    if ((unsigned)(i - p) < (unsigned)m)
      a[i] += b[i - p];
}

void narrow(int n, int m, int p, unsigned *a) {
  for (unsigned char i = 253; i != (unsigned char)(253 + n); i++)
    a[i] += m;
}

void wrapping(unsigned n, unsigned m, unsigned p, unsigned char *a) {
  for (unsigned i = 0; i < n; i++)
    for (unsigned j = 0; j < m; j++)
      a[i * p + j + 8] += 1;
}

long exits(long n, long m, long p, unsigned *a) {
  long i, j = 0;
  for (i = 0; i < n; i++)
    for (j = 0; j < m; j++) {
      if (j > i + 2)
        break;
      if (i + j == p + 4)
        return -i;
      a[i * m + j] += 1;
    }
  return i + j;
}

void stepped(long n, long m, long step, unsigned *a) {
  if (step > 0)
    for (long i = 0; i < n; i += step)
      a[i] += a[i / step + 20];
}

void running(int n, int m, int p, unsigned *a, const unsigned *b) {
  long at = 0;
  for (int i = 0; i < n; i++)
    for (const unsigned *q = b + i, *end = q + m; q < end; q++)
      a[at++] += *q;
}

unsigned *swapped(int n, int m, int p, unsigned *a, unsigned *b) {
  for (int t = 0; t < n; t++) {
    for (int i = 1; i < m; i++)
      b[i] = a[i - 1] + a[i];
    unsigned *old = a;
    a = b, b = old;
  }
  return a;
}

void blocks(size_t n, size_t m, size_t p, unsigned *a, unsigned *b) {
  for (size_t t = 0; t < n; t++, a += m * p) {
    memset(a, 0, m * p * sizeof *a);
    for (size_t i = 0; i < m; i++)
      for (size_t j = 0; j < p; j++)
        a[i * p + j] += b[j] + i;
    memmove(b + 1, b, p * sizeof *b);
  }
}

void workspace(long n, long m, long p, unsigned *a) {
  unsigned *b = a + n * p, *c = b + p * m;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < p; k++)
        c[i * m + j] += a[i * p + k] * b[k * m + j];
}

void flattened(int n, int m, int p, unsigned *a) {
  for (int i = 0; i < n * m; i++)
    a[i] *= 3;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      a[i * m + j] += i;
}

void checkered(int n, int m, int p, unsigned *a) {
  for (int t = 0; t < p; t++)
    for (int i = 1; i < n; i++)
      for (int j = (i + t) % 2; j < m; j += 2)
        a[i * m + j] += a[(i - 1) * m + j];
}

struct point { short tag; unsigned x; unsigned long y; };
void fields(int n, int m, int p, struct point *a) {
  for (int i = 0; i < n; i++) {
    a[i].tag = i;
    a[i + 1].y += a[i].x;
  }
}

void on_data(int n, int m, int p, unsigned *a, unsigned *b, unsigned char *c) {
  for (int i = 0; i < n; i++) {
    if (c[i] & 1)
      a[i] += b[c[i] & 15];
    *(c[i] & 2 ? a + i + 1 : b + 2 * i) = i;
  }
}

void scattered(int n, int m, int p, unsigned *restrict a, const unsigned *restrict b) {
  for (int i = 0; i < n; i++)
    a[b[i] / 0x1000000u * m] += 1;
}

void roots(int n, int m, int p, double *a, double *b) {
  for (int i = 0; i < n; i++) {
    a[i] = sqrt(a[i]);
    b[i] += 1;
  }
}

unsigned long hashed(long n, long m, long p, unsigned long *a) {
  unsigned long seed = a[0];
  for (long i = 1; i < n; i++)
    a[i] = (seed + i) % 7 + ((seed + 3 * i & 15) >> 1) + (seed < i);
  return seed;
}

// The first word of `shape` is a length.
void reloaded(int n, int m, int p, unsigned *a, const int *shape) {
  for (int i = 0; i < n; i++)
    if (p > 1)
      for (int j = 0; j < *shape; j++)
        a[i * m + j] += j;
}

// Here `shape` is read only if the store has left the flag set.
void flagged(int n, int m, int p, unsigned *a, const unsigned *flag, const unsigned *shape) {
  for (int i = 0; i < n; i++) {
    a[i] = 0;
    if (*flag)
      a[*shape + 8] += i;
  }
}

void calls(int n, int m, int p, unsigned *a) {
  for (int i = 0; i < n; i++) {
    opaque();
    for (int j = 0; j < m; j++)
      a[j] += i;
    for (int j = 0; j < p; j++)
      a[j] *= 3;
  }
}

void ported(int n, int m, int p, volatile unsigned *a) {
  for (int i = 0; i < n; i++)
    a[i] = i;
}

void searches(int n, int m, int p, unsigned *a) {
  for (int i = 0; a[i]; i++)
    a[i] = m;
}

void rows(int n, int m, int p, unsigned **a) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      a[i][j] += 1;
}

void unbounded(int n, int m, int p, unsigned *a, const unsigned *b) {
  for (int i = 0; i < n; i++)
    a[b[i]] += 1;
}

void pragma(int n, int m, int p, unsigned *a) {
#pragma clang loop distribute(enable)
  for (int i = 0; i < n; i++)
    a[i] += 1;
}

void padded(int n, int m, int p, unsigned *a, const unsigned *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      if (i - p >= 0 && j - 1 >= 0)
        a[i * m + j] += b[(i - p) * m + j - 1];
}

void view(long n, long row, long column, unsigned *a) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      a[i * row + j * column] += i;
}

void heads(long n, long m, long p, unsigned *a) {
  if (p > 0)
    for (long t = 0; t < n; t++)
      for (long h = 0; h < p; h++)
        for (long i = 0; i < m / p; i++)
          a[t * m + h * (m / p) + i] += h;
}

// A length of -1 stands for the rest of the array.
void spans(size_t n, size_t m, size_t p, unsigned *a) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0, length = m == -1 ? p - i * m : m; j != length; j++)
      a[i * m + j] += j;
}

void copied(long n, long m, size_t length, unsigned *a, unsigned *b) {
  for (long t = 0; t < n; t++) {
    for (long i = 0; i < m; i++)
      for (long j = 0; j < m; j++)
        b[i * m + j] += a[j * m + i];
    memmove(a, b, length * sizeof *a);
  }
}

void sparse(long n, long m, long step, unsigned a[][32]) {
  if (step > 0)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < m; j += step)
        a[i][j] += a[i][i];
}

void slanted(int n, int m, int p, unsigned *a, const unsigned b[][16]) {
  for (int i = 0; i < MAX(n, 3); i++)
    for (int j = MAX(p, 0); j < MIN(m, i + 40); j++)
      a[i * 16 + j] += b[j][i];
}

void activated(int n, int m, int p, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = exp(-exp(a[i]));
}

void mixed_errors(int n, int m, int p, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = sqrt(exp(a[i]));
}

void logarithms(int n, int m, int p, double *a) {
  for (int i = 0; i < n; i++)
    a[i] = log(a[i]);
}

void complex_product(int n, int m, int p, _Complex double *a) {
  for (int i = 0; i < n; i++)
    a[i] *= a[i + 1];
}

void pitched(long n, long plane, long row, unsigned *a) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      for (long k = 0; k < n; k++)
        a[i * plane + j * row + k] += i;
}
