/* Prints the Gflop/s of independent multiply-adds of doubles, in the widest registers. */
#include <stdio.h>
#include <time.h>

#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif
/* Enough chains to hide the latency, and few enough to stay in 16 registers. */
enum { CHAINS = 12, STEPS = 20000000 };

typedef double vector __attribute__((vector_size(8 * LANES)));

static volatile double opaque = 0.5;

__attribute__((min_vector_width(512))) int main(void) {
  vector zero = {0}, factor = zero + opaque, term = zero + opaque, sums[CHAINS];
  for (int chain = 0; chain < CHAINS; chain++)
    sums[chain] = zero + opaque;

  clock_t start = clock();
  for (long step = 0; step < STEPS; step++)
#pragma unroll
    for (int chain = 0; chain < CHAINS; chain++)
      sums[chain] = sums[chain] * factor + term;
  for (int chain = 0; chain < CHAINS; chain++)
    for (int lane = 0; lane < LANES; lane++)
      opaque = sums[chain][lane];
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

  printf("%f\n", 2.0 * LANES * CHAINS * STEPS / seconds / 1e9);
}
