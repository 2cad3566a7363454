//! What new code may use of the processor and the system that a function is compiled for.
//!
//! It all follows from the module's triple and the function's attributes, never from the machine
//! that runs the optimizer. The planner and the code generator read this one description.

use polyfold_ir::{Function, Type};

/// The most bytes of buffers on the stack. Spills and saved registers get the rest of 4 KiB.
pub(crate) const STACK_BYTES: u64 = 1 << 10;
/// The most bytes of static storage that one call may claim for its buffers.
const CLAIM_BYTES: u64 = 2 << 20;

/// The x86 processors with AVX-512, and others with AVX2. Unlike clang, rustc names a processor
/// without listing its features.
const AVX512_PROCESSORS: &[&str] = &[
    "x86-64-v4",
    "skylake-avx512",
    "cascadelake",
    "cooperlake",
    "cannonlake",
    "icelake-client",
    "icelake-server",
    "tigerlake",
    "rocketlake",
    "sapphirerapids",
    "emeraldrapids",
    "graniterapids",
    "znver4",
    "znver5",
];
const AVX2_PROCESSORS: &[&str] =
    &["x86-64-v3", "haswell", "broadwell", "znver1", "znver2", "znver3"];
/// Those with AVX2 for which LLVM uses its gathers.
const GATHERING_PROCESSORS: &[&str] =
    &["skylake", "alderlake", "raptorlake", "meteorlake", "arrowlake", "lunarlake", "sierraforest"];

/// The processor and the system of a function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The bytes of a vector register.
    pub vector_bytes: u64,
    /// The number of vector registers.
    pub registers: u32,
    /// The bits of the narrowest lane that a load or a store can mask, if any can.
    pub masked_bits: Option<u32>,
    /// Whether LLVM gathers with one instruction, rather than with a load for each lane.
    pub gathers: bool,
    /// Whether vectors can multiply and order lanes of 32 bits, and compare those of 64. SSE2 cannot.
    pub has_long_lanes: bool,
    /// The most bytes that the buffers of a region may take together.
    pub buffer_bytes: u64,
    pub(crate) architecture: Architecture,
    pub(crate) system: System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Architecture {
    X86,
    AArch64,
    /// Another one that updates a word atomically without a call.
    WithAtomics,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    /// One with ELF objects, and the function that finds its `errno`.
    Elf(&'static str),
    Darwin,
    Windows,
    WebAssembly,
    /// The module has no triple, and so is compiled for whichever host reads it.
    Unstated,
    /// No operating system maps its memory, or none that is known here.
    Bare,
}

impl Target {
    /// Returns the target of a function.
    pub fn of(function: &Function) -> Target {
        let attributes = function.attributes();
        let has = |feature| attributes.has_target_feature(feature);
        let is_among = |names: &[&str]| {
            let disables =
                attributes.string("target-features").is_some_and(|it| it.contains("-avx"));
            !disables && attributes.string("target-cpu").is_some_and(|cpu| names.contains(&cpu))
        };
        let triple = function.context().triple();
        let (architecture, system) = (Architecture::of(triple, has), System::of(triple));
        let (vector_bytes, registers, masked_bits) = match () {
            () if has("avx512bw") || is_among(AVX512_PROCESSORS) => (64, 32, Some(8)),
            () if has("avx512f") => (64, 32, Some(32)),
            () if has("avx")
                || has("avx2")
                || is_among(AVX2_PROCESSORS)
                || is_among(GATHERING_PROCESSORS) =>
            {
                (32, 16, Some(32))
            }
            () if has("sve") || has("v") => (16, 32, Some(8)),
            () if has("neon") => (16, 32, None),
            () => (16, 16, None),
        };
        let has_arena = system != System::Bare && architecture != Architecture::Other;
        let buffer_bytes = if has_arena { CLAIM_BYTES } else { STACK_BYTES };
        Target {
            vector_bytes,
            registers,
            masked_bits,
            gathers: vector_bytes == 64 || is_among(GATHERING_PROCESSORS),
            has_long_lanes: architecture != Architecture::X86
                || vector_bytes > 16
                || has("sse4.2")
                || is_among(&["x86-64-v2"]),
            buffer_bytes,
            architecture,
            system,
        }
    }

    /// Returns how many elements of `bytes` bytes one register holds.
    pub fn lanes(&self, bytes: u64) -> u32 {
        (self.vector_bytes / bytes.next_power_of_two()).max(1) as u32
    }

    /// Returns whether loads and stores of such lanes can be masked. If not, LLVM tests each lane
    /// with a branch.
    pub fn masks(&self, lane: &Type) -> bool {
        self.masked_bits.is_some_and(|least| lane.int_bits().is_none_or(|bits| bits >= least))
    }
}

impl Architecture {
    fn of(triple: &str, has: impl Fn(&'static str) -> bool) -> Architecture {
        let name = triple.split('-').next().unwrap_or_default();
        let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        match () {
            () if is(&["x86_64", "i486", "i586", "i686"]) => Architecture::X86,
            () if name == "i386" && has("cx8") => Architecture::X86,
            () if is(&["aarch64", "arm64"]) => Architecture::AArch64,
            () if name.is_empty()
                || is(&["armv6", "armv7", "armv8", "thumbv7", "thumbv8", "powerpc", "ppc"])
                || is(&["s390x", "loongarch64", "mips64", "wasm"])
                || is(&["riscv"]) && has("a") =>
            {
                Architecture::WithAtomics
            }
            () => Architecture::Other,
        }
    }
}

impl System {
    fn of(triple: &str) -> System {
        let is = |names: &[&str]| {
            triple.split('-').skip(1).any(|part| names.iter().any(|name| part.starts_with(name)))
        };
        match () {
            () if triple.is_empty() => System::Unstated,
            () if is(&["android", "netbsd", "openbsd"]) => System::Elf("__errno"),
            () if is(&["linux", "fuchsia", "hurd", "dragonfly"]) => System::Elf("__errno_location"),
            () if is(&["freebsd"]) => System::Elf("__error"),
            () if is(&["solaris", "illumos"]) => System::Elf("___errno"),
            () if is(&["darwin", "macos", "ios", "tvos", "watchos", "xros"]) => System::Darwin,
            () if is(&["windows"]) => System::Windows,
            () if is(&["wasi", "emscripten"]) => System::WebAssembly,
            () => System::Bare,
        }
    }

    /// Returns the function that gives the address of the calling thread's `errno`.
    pub(crate) fn errno(self) -> Option<&'static str> {
        match self {
            System::Elf(function) => Some(function),
            System::Darwin => Some("__error"),
            System::Windows => Some("_errno"),
            System::WebAssembly | System::Unstated | System::Bare => None,
        }
    }

    /// Returns whether its objects are sure to have comdats.
    pub(crate) fn has_comdats(self) -> bool {
        matches!(self, System::Elf(_) | System::Windows | System::WebAssembly)
    }
}

/// The register that holds the rounding mode, the flushing of denormals and the enabled traps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ControlRegister {
    Mxcsr,
    Fpcr,
}

impl ControlRegister {
    /// Returns the register, if new code knows how to hand it to other threads.
    pub(crate) fn of(function: &Function, target: &Target) -> Option<ControlRegister> {
        let has = |feature| function.attributes().has_target_feature(feature);
        let features = function.attributes().string("target-features").unwrap_or_default();
        let lacks = |feature| features.split(',').any(|it| it.strip_prefix('-') == Some(feature));
        match target.architecture {
            Architecture::X86 if has("sse2") || !lacks("sse2") => Some(ControlRegister::Mxcsr),
            Architecture::AArch64 if !lacks("fp-armv8") => Some(ControlRegister::Fpcr),
            _ => None,
        }
    }
}

/// Returns whether the functions that threaded code calls are the system's. A program that defines
/// one may have had it inlined, and its stores moved past the region.
pub(crate) fn has_runtime(function: &Function, target: &Target) -> bool {
    let names = ["GOMP_parallel", "omp_get_num_threads", "malloc", "free", "getpid"];
    names
        .into_iter()
        .chain(target.system.errno())
        .filter_map(|name| function.global(name))
        .all(|global| global.as_function().is_some() && !global.is_defined)
}
