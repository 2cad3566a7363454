//! The GNU interface to an OpenMP runtime, with one thread.
//!
//! A shared loop hands out its chunks last first, so that a result which depends on their order shows.

use super::{Datum, Interpreter, Observer, Run, Trap, undefined};
use crate::Int;

/// The iterations of a shared loop that are yet to be handed out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SharedLoop {
    start: i64,
    end: i64,
    chunk: i64,
}

impl Interpreter<'_> {
    /// Runs a function of the runtime, if `name` is one.
    pub(super) fn call_runtime(
        &mut self,
        name: &str,
        args: &[Datum],
        observer: &mut dyn Observer,
    ) -> Option<Run<Datum>> {
        let number = |datum: &Datum| datum.as_int().and_then(Int::to_i64);
        Some(match (name, args) {
            ("omp_get_num_threads", []) => Ok(Datum::int(32, 1)),
            ("GOMP_loop_end_nowait", []) => Ok(Datum::Void),
            ("GOMP_parallel", [worker, data, _, _]) => {
                match self.module.function(&self.name_at(worker)?) {
                    Some(worker) => self.run(worker, std::slice::from_ref(data), observer),
                    None => Err(Trap::External(name.into())),
                }
            }
            ("GOMP_loop_dynamic_start", [start, end, _, chunk, from, to]) => {
                self.shared_loop =
                    SharedLoop { start: number(start)?, end: number(end)?, chunk: number(chunk)? };
                self.next_chunk(from, to)
            }
            ("GOMP_loop_dynamic_next", [from, to]) => self.next_chunk(from, to),
            _ => return None,
        })
    }

    fn next_chunk(&mut self, from: &Datum, to: &Datum) -> Run<Datum> {
        let SharedLoop { start, end, chunk } = self.shared_loop;
        if chunk <= 0 {
            return undefined("a chunk is not positive");
        }
        self.shared_loop.end = end.saturating_sub(chunk).max(start);
        for (place, bound) in [(from, self.shared_loop.end), (to, end)] {
            let place = super::memory::accessible(place, 8)?;
            self.memory.store(
                self.layout(),
                &crate::Type::I64,
                place,
                &Datum::int(64, bound.into()),
            )?;
        }
        Ok(Datum::int(8, (start < end).into()))
    }
}
