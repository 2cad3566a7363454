// control.ll is this file, compiled as nests.ll is.
// Every function takes three integers and then arrays.
void turned(int n, int across, int down, unsigned *out, const unsigned *in) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++)
      out[x * across + y * down] = in[y * n + x];
}

void padded(int n, int stride, int pad, unsigned *out, const unsigned *in) {
  for (int x = 0; x < n; x++)
    for (int d = 0; d < 3; d++) {
      int at = x * stride + d - pad;
      if (at >= 0 && at < 12)
        out[x] += in[at];
    }
}

void reloaded(long first, long end, long p, int *size, unsigned *restrict a, int *other) {
  long divisor = *size;
  *other = 0;
  for (long c = first; c < end; c++)
    for (long k = 0; k < p; k++)
      a[(c / divisor * *size + c % divisor) * p + k] += k;
}

void split(long end, long m, long p, unsigned *c, const unsigned *a, const unsigned *b) {
  for (long at = 1; at < end; at++)
    for (long k = 0; k < p; k++)
      c[at] += a[at / m * p + k] * b[k * m + at % m];
}

void lower(int n, int m, int p, unsigned *l, const unsigned *b) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < j; k++)
        l[i * (i + 1) / 2 + j] -= l[i * (i + 1) / 2 + k] * l[j * (j + 1) / 2 + k] * b[k];
}

void upper(long n, long m, long p, unsigned *u, const unsigned *b) {
  for (long i = 0; i < n; i++)
    for (long j = i; j < n; j++)
      u[i * (2 * n - i - 1) / 2 + j] += b[j];
}

void counted(int n, int m, int p, unsigned *d, const unsigned *x) {
  long at = 0;
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      d[at++] = x[i] - x[j];
}

void overlong(int n, int m, int p, unsigned *restrict l) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i + 2; j++)
      l[i * (i + 1) / 2 + j] += j;
}

void torus(int n, int m, int p, unsigned *out, const unsigned *in) {
  for (int i = 0; i < n; i++)
    for (int d = -1; d < 2; d++)
      out[i] += in[(i + d + n) % n];
}

void chosen(int n, int m, int p, const unsigned *flags, unsigned *restrict a, const int *pitch) {
  for (int x = 0; x < n; x++)
    if (flags[x] != 0)
      for (int y = 0; y < m; y++)
        a[y * *pitch + x] += y;
}

void reflected(int n, int m, int r, unsigned *out, const unsigned *in) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m; x++)
      for (int d = -r; d <= r; d++) {
        int at = x + d < 0 ? -(x + d) : x + d;
        out[y * m + x] += in[y * m + (at < m ? at : 2 * m - 2 - at)];
      }
}

void corner(int n, int m, int p, unsigned *out, const unsigned *in) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m; x++)
      if (y != 0 || x != 0)
        out[y * m + x] += in[y * m + x - 1];
}

#define AT(a, y, x) (*(unsigned *)((char *)(a) + (long)(y) * down + (long)(x) * across))

void halved(int n, int down, int across, unsigned *out, const unsigned *in) {
  for (long y = 0; y < n; y++)
    for (long x = 0; x < n; x++)
      out[y * n + x] = AT(in, 2 * y, 2 * x);
}

void first_row(int n, int down, int across, unsigned *a) {
  for (long x = 0; x < n; x++) {
    unsigned first = AT(a, 0, x);
    for (long y = 0; y < n; y++)
      AT(a, y, x) += first;
  }
}
