/* The source of families.ll: one nest for each kind of plan. examples/README.md has the flags. */

void contraction(long n, long m, double *a, double *b, double *c) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < m; k++) c[i * m + j] += a[i * m + k] * b[j * m + k];
}

void elimination(long n, long m, double *a) {
  for (long k = 0; k < m; k++)
    for (long i = k + 1; i < m; i++) {
      a[i * m + k] /= a[k * m + k];
      for (long j = k + 1; j < m; j++) a[i * m + j] -= a[i * m + k] * a[k * m + j];
    }
}

void copied_stencil(long n, long m, double *restrict a, double *restrict b) {
  for (long t = 0; t < n; t++) {
    for (long i = 1; i < m - 1; i++) b[i] = (a[i - 1] + a[i + 1]) / 2;
    for (long i = 1; i < m - 1; i++) a[i] = b[i];
  }
}

void sweep(long n, long m, double *a) {
  for (long i = 1; i < m; i++)
    for (long j = 1; j < n; j++) a[i * n + j] = (a[(i - 1) * n + j] + a[i * n + j - 1]) / 2;
}

void closure(long n, long m, int *d) {
  for (long k = 0; k < n; k++)
    for (long i = 0; i < n; i++)
      for (long j = 0; j < n; j++)
        if (d[i * n + k] - d[k * n + j] < d[i * n + j]) d[i * n + j] = d[i * n + k] & d[k * n + j];
}

void intervals(long n, long m, double *t) {
  for (long length = 1; length < m; length++)
    for (long i = 0; i < m - length; i++)
      for (long cut = i; cut < i + length; cut++)
        t[i * m + i + length] += t[i * m + cut] / t[(cut + 1) * m + i + length];
}

void transposition(long n, long m, float *a, float *b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) b[j * n + i] = a[i * m + j];
}

void two_passes(long n, long m, double *restrict a, double *restrict b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) b[i * m + j] += a[i * m + j];
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) a[i * m + j] *= b[i * m + j];
}

void column_shares(long n, long m, double *a) {
  for (long j = 0; j < m; j++) {
    double sum = 0;
    for (long i = 0; i < n; i++) sum += a[i * m + j];
    for (long i = 0; i < n; i++) a[i * m + j] /= sum;
  }
}

void streaming(long n, long m, float *a, float *b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) b[i * m + j] = 2 * a[i * m + j];
}

void tiny_products(long n, long m, float a[][4], float b[][4], float c[restrict][4]) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < 4; j++)
      for (long k = 0; k < 4; k++) c[i][j] += a[j][k] * b[i][k];
}

void normal_product(long n, long m, double *a, double *x, double *t, double *y) {
  for (long i = 0; i < m; i++) {
    for (long j = 0; j < n; j++) t[i] += a[i * n + j] * x[j];
    for (long j = 0; j < n; j++) y[j] += a[i * n + j] * t[i];
  }
}

void column_sums(long n, long m, float *a, float *s) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < m; i++) s[j] += a[i * n + j];
}

void substitution(long n, long m, double *l, double *x) {
  for (long i = 0; i < m; i++) {
    for (long j = 0; j < i; j++) x[i] -= l[i * m + j] * x[j];
    x[i] /= l[i * m + i];
  }
}

#define PLANE_SUMS(name, T)                                                     \
  void name(long n, long m, T *a, long *s) {                                    \
    for (long p = 0; p < n; p++)                                                \
      for (long j = 0; j < n; j++)                                              \
        for (long i = 0; i < m; i++) s[p] += a[(p * m + i) * n + j];            \
  }
PLANE_SUMS(integer_sums, int)
PLANE_SUMS(rounded_sums, float)

void narrow_transposition(long n, long m, short *a, short *b) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < m; j++) b[j * m + i] = a[i * m + j];
}

void narrow_filter(long n, long m, short *x, short *h, unsigned *y) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < m; k++) y[i] += h[k] * x[i + k];
}

void conditional_sums(long n, long m, float *a, float *s, int *count) {
  for (long j = 0; j < n; j++)
    for (long i = 0; i < m; i++)
      if (a[i * n + j] > 1.5f) s[j] += a[i * n + j], count[j]++;
}

void transposition_in_place(long n, long m, double *a) {
  for (long i = 0; i < m; i++)
    for (long j = 0; j < i; j++) {
      double kept = a[i * m + j];
      a[i * m + j] = a[j * m + i], a[j * m + i] = kept;
    }
}

void nearest_centres(long n, long m, float *x, float *centres, int *nearest) {
  for (long i = 0; i < n; i++) {
    float least = 1e30f;
    int label = 0;
    for (long j = 0; j < n; j++) {
      float sum = 0;
      for (long k = 0; k < m; k++) {
        float difference = x[i * m + k] - centres[j * m + k];
        sum += difference * difference;
      }
      if (sum < least) least = sum, label = j;
    }
    nearest[i] = label;
  }
}

void elimination_by_columns(long n, long m, double *a) {
  for (long j = 0; j < m; j++) {
    for (long k = 0; k < j; k++)
      for (long i = k + 1; i < m; i++) a[i * m + j] -= a[i * m + k] * a[k * m + j];
    for (long i = j + 1; i < m; i++) a[i * m + j] /= a[j * m + j];
  }
}

void scalar_multiplier(long n, long m, double *a) {
  for (long k = 0; k < m; k++)
    for (long i = k + 1; i < m; i++) {
      double factor = a[i * m + k] / a[k * m + k];
      for (long j = k; j < m; j++) a[i * m + j] -= factor * a[k * m + j];
    }
}

void projections(long n, long m, double *a, double *r) {
  for (long j = 0; j < m; j++)
    for (long k = 0; k < j; k++) {
      double dot = 0;
      for (long i = 0; i < n; i++) dot += a[i * m + k] * a[i * m + j];
      r[k * m + j] = dot /= 64;
      for (long i = 0; i < n; i++) a[i * m + j] -= dot * a[i * m + k];
    }
}

void clamped_edges(long n, long m, float *a, float *b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      b[i * m + j] = a[i * m + (j > 0 ? j - 1 : 0)] + a[i * m + (j + 1 < m ? j + 1 : m - 1)];
}

void masked_product(long n, long m, double *a, double *b, double *c) {
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++)
      for (long k = 0; k < n; k++)
        if (b[k * m + j] > 1) c[i * m + j] += a[i * n + k] * b[k * m + j];
}

void ring_filter(long n, long m, float *x, float *h, float *y) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < m; k++) y[i] += h[k] * x[(i + k) % 1000];
}

void least_by_columns(long n, long m, int *a, long *found) {
  int least = 100;
  long row = -1, column = -1;
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++)
      if ((a[i * m + j] & 7) < least) least = a[i * m + j] & 7, row = i, column = j;
  found[0] = least, found[1] = row, found[2] = column;
}

void several_totals(long n, long m, int *a, int *b, long *totals) {
  long sum = 0, any = 0;
  int most = 0;
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++) {
      int own = a[i * m + j];
      if (own & 1) sum += b[i * m + j];
      if (own % 64 == 5) any = 1;
      if (own > most) most = own;
    }
  totals[0] = sum, totals[1] = any, totals[2] = most;
}

void greatest_change(long n, long m, float *a, float *b, float *out) {
  float most = 0;
  int odd = 0, any = 0;
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      float change = __builtin_fabsf(b[i * m + j] - a[i * m + j]);
      if (change > most) most = change;
      odd += change < 0.25f;
      if (change > 0.75f) any = 3;
      b[i * m + j] = a[i * m + j] / 2;
    }
  out[0] = most, out[1] = odd, out[2] = any;
}

void sweep_with_change(long n, long m, double *a, double *out) {
  double most = 0;
  for (long i = 1; i < m; i++)
    for (long j = 1; j < n; j++) {
      double next = (a[(i - 1) * n + j] + a[i * n + j - 1]) / 3;
      if (__builtin_fabs(next - a[i * n + j]) > most) most = __builtin_fabs(next - a[i * n + j]);
      a[i * n + j] = next;
    }
  *out = most;
}

void watched_total(long n, long m, int *a, int *b) {
  int sum = 0;
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++) b[i * m + j] = sum += a[i * m + j] & 255;
}

void signed_greatest(long n, long m, float *a, float *out) {
  float most = -1;
  for (long j = 0; j < m; j++)
    for (long i = 0; i < n; i++) {
      float zero = (a[i * m + j] - 1.5f) * 0;
      if (zero > most) most = zero;
    }
  *out = most;
}

void elimination_with_right_side(long n, long m, double *a, double *b) {
  for (long k = 0; k < m - 1; k++)
    for (long i = k + 1; i < m; i++) {
      double factor = a[i * m + k] / a[k * m + k];
      for (long j = k + 1; j < m; j++) a[i * m + j] -= factor * a[k * m + j];
      b[i] -= factor * b[k];
    }
}

void ring_of_constant_size(long n, long m, float *restrict x, float *restrict k, float *restrict y) {
  for (int i = 0; i < 400; i++) {
    float sum = 0;
    for (int t = 0; t < 40; t++) sum += k[t] * x[(i + t) % 400];
    y[i] = sum;
  }
}

void closure_by_columns(long n, long m, int *d) {
  for (long k = 0; k < n; k++)
    for (long j = 0; j < n; j++)
      for (long i = 0; i < n; i++) d[i * n + j] |= d[i * n + k] & d[k * n + j];
}

void orthogonal_rows(long n, long m, double *a) {
  for (long i = 0; i < m; i++)
    for (long k = 0; k < i; k++) {
      double sum = 0;
      for (long j = 0; j < n; j++) sum += a[i * n + j] * a[k * n + j];
      for (long j = 0; j < n; j++) a[i * n + j] -= sum / 1024 * a[k * n + j];
    }
}

#define STEP(k) sum += (x[i * 10 + k] - c[j * 10 + 9 - k]) * x[i * 10 + k];
void unrolled_sums(long n, long m, float *x, float *c, float *out) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      float sum = out[i * m + j];
      STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7) STEP(8) STEP(9)
      out[i * m + j] = sum / 2;
    }
}
