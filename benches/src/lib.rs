//! The Rust half of `benches/run.py`. Each program prints its answer, and some their CPU time on standard error.

use cpu_time::ProcessTime;

/// Does `job`, and prints the CPU seconds that it took.
pub fn timed<T>(job: impl FnOnce() -> T) -> T {
    let start = ProcessTime::now();
    let result = job();
    eprintln!("{}", start.elapsed().as_secs_f64());
    result
}

/// The arguments of a program that takes exactly `N`.
pub fn arguments<const N: usize>(usage: &str) -> [String; N] {
    std::env::args().skip(1).collect::<Vec<_>>().try_into().unwrap_or_else(|_| panic!("usage: {usage}"))
}
