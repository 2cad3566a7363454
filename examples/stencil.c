/* Relaxes a grid in place. Each point waits for its left neighbour, so no compiler vectorizes a row. */
void relax(int n, double A[n][n]) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      A[i][j] = (A[i - 1][j] + A[i][j - 1] + A[i][j + 1] + A[i + 1][j]) / 4;
}
