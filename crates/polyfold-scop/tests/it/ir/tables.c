// tables.ll is this file, compiled as nests.ll is.
// Every function takes (n, m, p) and then tables, whose own subscripts nothing checks.
void abort(void);
typedef struct { unsigned *begin, *end, *limit; } vector;

static inline unsigned *at(const vector *row, unsigned long j) {
  if (j >= (unsigned long)(row->end - row->begin))
    abort();
  return row->begin + j;
}

void checked_product(long n, long m, long p, vector *a, vector *b, vector *c) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < p; k++)
        *at(c + i, j) += *at(a + i, k) * *at(b + k, j);
}

void checked_stencil(long n, long m, long p, vector *a, vector *b) {
  for (long j = 0; j < m; j++)
    for (long i = 1; i < n - 1; i++)
      *at(b + i, j) = *at(a + i, j) + *at(a + i + 1, j) + *at(a + i - 1, j);
}

void checked_mirror(long n, long m, long p, vector *a, vector *b) {
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++)
      *at(b + i, j) += *at(a + (n - 1 - i), j);
}

void checked_window(long n, long m, long p, vector *a, vector *b) {
  for (long i = 0; i + p <= n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < p; k++)
        *at(b + i, j) += *at(a + i + k, j);
}

void checked_in_turn(long n, long m, long p, vector *a, vector *b) {
  for (long t = 0; t < p; t++) {
    for (long j = 0; j < m; j++)
      for (long i = 0; i < n; i++)
        *at(a + i, j) += t;
    for (long j = 0; j < m; j++)
      for (long i = 0; i < n; i++)
        *at(b + i, j) += *at(a + i, j);
  }
}

void steered(long n, long m, long p, vector *a, vector *b) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < a[i].end - a[i].begin; k++)
      a[i].begin[k] += b[k].begin[i];
}

void cleared(long n, long m, long p, unsigned **a, const int *count) {
  for (long i = 0; i < *count; i++)
    for (long j = 0; j < m; j++)
      a[i][j] >>= 1;
}

void checked_indices(long n, long m, long p, unsigned *a, const int *from, const int *to) {
  for (long j = 0; j < m; j++)
    for (long e = 0; e < n; e++) {
      long source = from[e];
      if (source < 0 || source >= p)
        abort();
      long target = to[e];
      if (target < 0 || target >= p)
        abort();
      a[(p + target) * m + j] += a[source * m + j];
    }
}

void scattered(long n, long m, long p, unsigned *a, const int *to, const int *count) {
  for (long e = 0; e < *count; e++) {
    unsigned *row = a + to[e] * m;
    for (long j = 0; j < m; j++)
      row[j] >>= 1;
  }
}

void sparse(long n, long m, long p, unsigned *y, const int *column, vector *b) {
  for (long j = 0; j < m; j++)
    for (long e = 0; e < n; e++)
      y[j] += *at(b + (column[e] - 1), j);
}

void permuted(long n, long m, long p, const int *order, unsigned **a) {
  for (long j = 0; j < m; j++)
    for (long i = 1; i < n; i++)
      a[order[i]][j] += a[order[i - 1]][j];
}

void every_other(long n, long m, long p, unsigned *y, const int *column, unsigned **b) {
  for (long j = 0; j < m; j++)
    for (long e = 0; e < n; e++) {
      long row = column[e];
      y[j] += row;
      if (e % 2)
        y[j] += b[row][j];
    }
}

void clamped(int n, int m, int p, unsigned **a, unsigned **b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        b[i][j] += a[i < k ? 0 : i - k][j < k ? 0 : j - k];
}

void sized(long n, long m, long p, vector *a) {
  unsigned long width = a->end - a->begin;
  for (long i = 1; i < n; i++)
    for (unsigned long j = 0; j < width; j++)
      a[i].begin[j] += a[i - 1].begin[j];
}

void lower(long n, long m, long p, unsigned **a, unsigned **b) {
  for (long j = 0; j < n; j++)
    for (long i = j; i < n; i++)
      a[i][j] += b[i][j];
}

void checked_upper(long n, long m, long p, vector *a) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < n - j; i++)
      *at(a + i, j) += i;
}

void checked_swap(long n, long m, long p, vector *a, vector *b) {
  for (long t = 0; t < p; t++) {
    for (long j = 0; j < m; j++)
      for (long i = 1; i < n; i++)
        *at(b + i, j) = *at(a + i, j) + *at(a + i - 1, j);
    vector *other = a;
    a = b, b = other;
  }
}

typedef struct { unsigned char *begin, *end, *limit; } bytes;
typedef struct { bytes *begin, *end; } picture;

// A store of a byte may change any pointer, so all are loaded again.
void turned(long n, long m, long p, picture *a, picture *b) {
  for (unsigned long i = 0; i < n; i++)
    for (unsigned long j = 0; j < a->begin[i].end - a->begin[i].begin; j++)
      b->begin[j].begin[i] = a->begin[i].begin[j];
}

void moved(long n, long m, long p, const int *row, unsigned **to, unsigned **from) {
  for (long e = 0; e < n; e++)
    for (long j = 0; j < m; j++)
      to[row[e]][j] = from[row[e]][j];
}

void grouped(int n, int m, int p, unsigned *sums, const unsigned *x, const int *label) {
  for (int k = 0; k < m; k++)
    for (int i = 0; i < n; i++)
      sums[label[i] % p * m + k] += x[i * m + k];
}

// The length beside the table is that of something else, as a `std::string_view` has it.
_Noreturn void out_of_range(const char *, ...) __asm__("_ZSt24__throw_out_of_range_fmtPKcz");
_Noreturn void bounds_check(long, long) __asm__("_RNvNt4core9panicking18panic_bounds_check");

void beside_a_view(long n, long m, long p, unsigned **a, unsigned long size, const char *text) {
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++) {
      if (i >= size && p)
        out_of_range("", i, size);
      if (i >= size)
        bounds_check(i, size);
      if (text[i])
        a[i][j] += 1;
    }
}
