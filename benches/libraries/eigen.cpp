// The nests of src/kernels.rs on Eigen's matrices, with the same output. Eigen's assertions are on,
// as they are in a build without -DNDEBUG.
#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int RUNS = 7;
constexpr long SMALL = 400, LARGE = 1500;

template <bool by_columns> struct Flat {
  long height, width;
  std::vector<float> elements;

  Flat(long height, long width) : height(height), width(width), elements(height * width) {}
  long rows() const { return height; }
  long cols() const { return width; }
  long place(long i, long j) const { return by_columns ? j * height + i : i * width + j; }
  float &operator()(long i, long j) { return elements[place(i, j)]; }
  float operator()(long i, long j) const { return elements[place(i, j)]; }
};

template <class M> [[gnu::noinline]] void product(const M &a, const M &b, M &c) {
  for (long i = 0; i < c.rows(); i++)
    for (long j = 0; j < c.cols(); j++) {
      float sum = 0;
      for (long k = 0; k < a.cols(); k++)
        sum += a(i, k) * b(k, j);
      c(i, j) = sum;
    }
}

template <class M> [[gnu::noinline]] void stencil(const M &a, M &b) {
  for (long i = 1; i < a.rows() - 1; i++)
    for (long j = 1; j < a.cols() - 1; j++)
      b(i, j) = 0.2f * (a(i, j - 1) + a(i, j) + a(i, j + 1) + a(i - 1, j) + a(i + 1, j));
}

template <class M> [[gnu::noinline]] void scan(M &a) {
  for (long j = 0; j < a.cols(); j++)
    for (long i = 1; i < a.rows(); i++)
      a(i, j) += a(i - 1, j);
}

// Prints the least time of `run` on three fresh matrices, and a hash of the last.
template <class M> void report(const char *nest, const char *kind, long side, auto run) {
  double least = 1e300;
  std::uint64_t hash = 0;
  for (int time = 0; time < RUNS; time++) {
    M a(side, side);
    for (long i = 0; i < side; i++)
      for (long j = 0; j < side; j++)
        a(i, j) = (i * 31 + j * 17) % 101 / 101.0f - 0.5f;
    M b = a, c = a;
    auto start = std::chrono::steady_clock::now();
    run(a, b, c);
    std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    least = std::min(least, taken.count());
    hash = 0;
    for (long i = 0; i < side; i++)
      for (long j = 0; j < side; j++)
        hash = (hash ^ std::bit_cast<std::uint32_t>(c(i, j))) * 0x100000001b3;
  }
  std::printf("%s %s %llx %.3f\n", nest, kind, static_cast<unsigned long long>(hash), least);
}

template <class M> void nests(const char *kind) {
  report<M>("product", kind, SMALL, [](M &a, M &b, M &c) { product(a, b, c); });
  report<M>("stencil", kind, LARGE, [](M &, M &b, M &c) { stencil(b, c); });
  report<M>("scan", kind, LARGE, [](M &, M &, M &c) { scan(c); });
}

int main() {
  using Eigen::Dynamic;
  nests<Flat<false>>("flat/rows");
  nests<Eigen::Matrix<float, Dynamic, Dynamic, Eigen::RowMajor>>("Eigen/rows");
  nests<Flat<true>>("flat/columns");
  nests<Eigen::MatrixXf>("Eigen/columns");
}
