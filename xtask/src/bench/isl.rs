//! isl as a separate program, built from the driver in `benches/peer`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::workspace;

pub(super) struct Peer {
    pub(super) name: String,
    program: PathBuf,
}

fn output(command: &mut Command) -> Option<String> {
    let done = command.output().ok().filter(|done| done.status.success())?;
    Some(String::from_utf8_lossy(&done.stdout).trim().to_owned())
}

impl Peer {
    /// The isl inside Polly, which is the faster, or else the system's.
    pub(super) fn build(scratch: &Path) -> Option<Peer> {
        eprintln!("Building the driver for isl");
        let llvm = |flag| output(Command::new("llvm-config-22").arg(flag));
        let of_polly = llvm("--includedir").zip(llvm("--libdir")).map(|(headers, libraries)| {
            (
                "Polly 22's, with small-integer IMath",
                vec![format!("-isystem{headers}/polly"), format!("{libraries}/libPollyISL.a")],
            )
        });
        let program = scratch.join("isl");
        of_polly.into_iter().chain([("the system's libisl", vec!["-lisl".into()])]).find_map(
            |(name, flags)| {
                let mut compiler = Command::new("c++");
                compiler
                    .args(["-std=c++17", "-O2", "-DNDEBUG"])
                    .arg(workspace().join("benches/peer/replay_isl.cpp"));
                output(compiler.args(flags).arg("-o").arg(&program))?;
                Some(Peer { name: name.into(), program: program.clone() })
            },
        )
    }

    /// For each case that isl answers, the nanoseconds of the call alone and with its texts.
    pub(super) fn times(&self, workload: &Path) -> anyhow::Result<Vec<Option<[f64; 2]>>> {
        let answers = output(Command::new(&self.program).arg(workload).arg("--time"))
            .ok_or_else(|| anyhow::anyhow!("the driver for isl failed"))?;
        let times = |answer: Value| Some([answer["ns"].as_f64()?, answer["ns_text"].as_f64()?]);
        Ok(answers
            .lines()
            .map(|line| serde_json::from_str(line).map(times))
            .collect::<Result<_, _>>()?)
    }
}
