//! What new code uses of the GNU interface to an OpenMP runtime, with a team of one thread.

use super::{Datum, Interpreter, Observer, Run, Trap};

impl Interpreter<'_> {
    /// Runs a function of the runtime, if `name` is one.
    pub(super) fn call_runtime(
        &mut self,
        name: &str,
        args: &[Datum],
        observer: &mut dyn Observer,
    ) -> Option<Run<Datum>> {
        Some(match (name, args) {
            ("omp_get_num_threads", []) => Ok(Datum::int(32, 1)),
            ("GOMP_parallel", [worker, data, _, _]) => {
                match self.module.function(&self.name_at(worker)?) {
                    Some(worker) => self.run(worker, std::slice::from_ref(data), observer),
                    None => Err(Trap::External(name.into())),
                }
            }
            _ => return None,
        })
    }
}
