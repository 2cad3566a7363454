// objects.ll is this file, compiled as nests.ll is. Every function takes (n, m, p) and then arrays.
void abort(void);

void lanes(int n, int m, int p, unsigned *y, const unsigned *x, const unsigned *w) {
  const int LANES = 4;
  for (int r = 0; r < n; r += LANES)
    for (int o = 0; o < m; o++) {
      unsigned sum[LANES];
      for (int l = 0; l < LANES; l++)
        sum[l] = o + l;
      for (int i = 0; i < p; i++)
        for (int l = 0; l < LANES; l++)
          sum[l] += x[(r + l) * p + i] * w[o * p + i];
      for (int l = 0; l < LANES; l++)
        y[(r + l) * m + o] = sum[l];
    }
}

// The short loop has two more exits, and what it computes is used after one.
unsigned left_early(int n, int m, int p, unsigned *y, const unsigned *x) {
  unsigned sum[3] = {0}, last = 7;
  for (int i = 0; i < n; i++) {
    for (int l = 0; l < 3; l++) {
      last = x[l * m + i];
      if (last % 5 == p)
        break;
      if (last % 61 == p)
        abort();
      if (last & 1)
        sum[l] += last;
    }
    y[i] = sum[0] - sum[1] * sum[2] + last;
  }
  return sum[1] + last;
}

// A pointer to the sums is kept, so a write through `y` may change them.
void kept(int n, int m, int p, unsigned **y, const unsigned *x) {
  unsigned sum[3] = {0};
  y[0] = sum;
  for (int i = 0; i < n; i++) {
    for (int l = 0; l < 3; l++)
      sum[l] += x[l * m + i];
    y[p][1] = i;
  }
  y[0] = 0, y[1][0] = sum[1];
}

// LLVM makes vector code of these lanes.
void adjacent(int n, int m, int p, unsigned *y, const unsigned *x) {
  for (int r = 0; r < n; r++) {
    unsigned sum[4] = {0};
    for (int i = 0; i < m; i++)
      for (int l = 0; l < 4; l++)
        sum[l] += x[(r * m + i) * 4 + l];
    y[r] = sum[0] * sum[1] + sum[2] * sum[3];
  }
}
