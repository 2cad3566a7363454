/* The source of nests.ll; examples/README.md has the flags. Sizes are at most 40. */

double sqrt(double);

void product(int n, int m, double *a, double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double s = 0;
      for (int k = 0; k < n; k++) s += a[i * n + k] * b[k * m + j];
      c[i * m + j] = s;
    }
}

void scaled_product(int n, int m, float *a, float *b, float *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      float s = 0;
      for (int k = 0; k < n; k++) s += a[i * n + k] * b[j * n + k];
      c[i * m + j] = 2 * s + c[i * m + j];
    }
}

void triangular_solve(int n, int m, double *a, double *b) {
  for (int j = 0; j < m; j++)
    for (int i = n - 1; i >= 0; i--) {
      for (int k = i + 1; k < n; k++) b[i * m + j] -= a[i * n + k] * b[k * m + j];
      b[i * m + j] /= a[i * n + i];
    }
}

void factorize(int n, double *a) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < i; j++) {
      for (int k = 0; k < j; k++) a[i * n + j] -= a[i * n + k] * a[j * n + k];
      a[i * n + j] /= a[j * n + j];
    }
    a[i * n + i] = sqrt(a[i * n + i]);
  }
}

void stencil(int n, int m, double *a, double *b) {
  for (int t = 0; t < n; t++) {
    for (int i = 1; i < m - 1; i++) b[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
    for (int i = 1; i < m - 1; i++) a[i] = (b[i - 1] + b[i] + b[i + 1]) / 3;
  }
}

void sweep(int n, int m, double *a) {
  for (int i = 1; i < n; i++)
    for (int j = 1; j < m; j++) a[i * m + j] = (a[(i - 1) * m + j] + a[i * m + j - 1]) / 2;
}

double live_sum(int n, int m, double *a, double *b) {
  double sum = 0;
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++) {
      sum += a[i * m + j];
      b[i * m + j] = sum;
    }
  return sum;
}

struct view {
  long rows;
  double data[];
};

void invariant_load(int m, struct view *v, double *b) {
  for (int j = 0; j < m; j++)
    for (long i = 0; i < (v->rows & 7); i++) b[i * m + j] = v->data[i] + j;
}

/* In the rest, the iterations of the two outer loops are independent. */

void free_reduction(long n, long m, double *a, double *b, double *c) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      for (long k = 0; k < n; k++) c[i * 40 + j] += a[i * 40 + k] * b[k * 40 + j];
}

void free_triangle(long n, long m, double *a, double *c) {
  for (long i = 0; i < m; i++)
    for (long j = i / 2; j <= i; j++)
      for (long k = i; k < n; k++) c[i * 40 + j] += a[k * 40 + j];
}

void free_strides(long n, long m, float *a, float *b, float *c) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      b[i * 120 + 3 * j] = a[i * 40 + m - j] + a[j * 40 + i] + (i + 2 * j);
      c[i * 40 + 39 - j] = a[100 - 2 * j];
    }
}

void free_branches(long n, long m, unsigned *a, unsigned *b, unsigned *c) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) {
      unsigned x = a[i * 40 + j] & 3;
      if (x) c[i * 40 + j] = x > 1 ? b[i] / x : b[j] % a[i];
    }
}

void free_conditions(long n, long m, short *a, short *b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++)
      if ((i + j) % 3 == 0 || j > 2 * i) b[i * 40 + j] = a[i] ^ a[j];
}

void free_lookup(long n, long m, unsigned char *a, float *restrict table, float *restrict b) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < m; j++) b[i * 40 + j] = table[a[i * 40 + j]];
}
