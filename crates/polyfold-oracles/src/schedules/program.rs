//! Small random programs, both as relations in text and as lists of instances.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use polyfold_schedule::code::Code;
use presburger::{Id, Int, Result, UnionMap};

use crate::Case;

/// A statement's number and its counters `i` and `j`.
pub(super) type Instance = (usize, [i64; 2]);

/// The greatest value of the parameter `n`, which bounds both counters.
pub(super) const MAX_N: i64 = 4;

/// `a*i + b*j + c`
#[derive(Clone, Copy, Debug)]
pub(super) struct Affine(pub(super) [i64; 3]);

impl Affine {
    pub(super) fn random(case: &mut Case<'_>, most: i64) -> Affine {
        Affine([(); 3].map(|()| case.int(-most..=most)))
    }

    pub(super) fn at(self, [i, j]: [i64; 2]) -> i64 {
        self.0[0] * i + self.0[1] * j + self.0[2]
    }
}

impl Display for Affine {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "(({a})*i + ({b})*j + ({c}))")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// Instances are where this is not negative.
    cut: Affine,
    /// Instances are where this is a multiple of the number.
    lattice: (Affine, i64),
    pub(super) time: Vec<Affine>,
    pub(super) read: Affine,
    pub(super) write: Affine,
}

#[derive(Clone, Debug)]
pub(super) struct Program(pub(super) Vec<Statement>);

impl Program {
    /// Returns statements that share none, one or both of their loops, in the order of a text.
    pub(super) fn random(case: &mut Case<'_>) -> Program {
        let shared = case.int(0..=2);
        let statement = |number| {
            let mut time = vec![Affine([1, 0, 0]), Affine([0, 1, 0])];
            time.insert(shared, Affine([0, 0, number]));
            Statement {
                cut: if case.coin() { Affine([0; 3]) } else { Affine::random(case, 2) },
                lattice: (Affine::random(case, 2), case.pick(&[1, 1, 1, 2, 3])),
                time,
                read: Affine::random(case, 1),
                write: Affine::random(case, 1),
            }
        };
        Program((0..2 + shared as i64 % 2).map(statement).collect())
    }

    /// Returns the instances in the order of their times.
    pub(super) fn instances(&self, n: i64) -> Vec<Instance> {
        let square = (0..n).flat_map(|i| (0..n).map(move |j| [i, j]));
        let mut all: Vec<Instance> =
            square.flat_map(|at| (0..self.0.len()).map(move |number| (number, at))).collect();
        all.retain(|&(number, at)| {
            let Statement { cut, lattice: (form, step), .. } = self.0[number];
            cut.at(at) >= 0 && form.at(at) % step == 0
        });
        all.sort_by_key(|&instance| (self.time(instance), instance));
        all
    }

    pub(super) fn time(&self, (number, at): Instance) -> Vec<i64> {
        self.0[number].time.iter().map(|form| form.at(at)).collect()
    }

    /// Maps the instances to what `image` says; it may leave a statement out.
    pub(super) fn relation(
        &self,
        image: impl Fn(usize, &Statement) -> Option<String>,
    ) -> Result<UnionMap> {
        let each = self.0.iter().enumerate().filter_map(|(number, statement)| {
            let (Statement { cut, lattice: (form, step), .. }, image) = (statement, image(number, statement)?);
            Some(format!("S{number}[i, j] -> {image} : 0 <= i, j < n and {cut} >= 0 and {form} mod {step} = 0"))
        });
        format!("[n] -> {{ {} }}", each.collect::<Vec<_>>().join("; ")).parse()
    }

    pub(super) fn times(&self) -> Result<UnionMap> {
        self.relation(|_, statement| {
            Some(format!(
                "[{}]",
                statement.time.iter().map(Affine::to_string).collect::<Vec<_>>().join(", ")
            ))
        })
    }

    /// Returns the ordered pairs that touch one element, one of them to write it.
    pub(super) fn dependences(&self) -> Result<UnionMap> {
        let reads = self.relation(|_, statement| Some(format!("A[{}]", statement.read)))?;
        let writes = self.relation(|_, statement| Some(format!("A[{}]", statement.write)))?;
        let conflicts = writes.apply_range(&reads.union(&writes)?.reverse()?)?;
        let (conflicts, times) = (conflicts.union(&conflicts.reverse()?)?, self.times()?);
        conflicts.intersect(&times.lex_lt(&times)?)
    }

    /// Tells whether `order` holds just the instances, and keeps all that conflict in their order.
    pub(super) fn allows(&self, n: i64, order: &[Instance]) -> bool {
        let overwrites = |(a, at): Instance, (b, bt): Instance| {
            [self.0[b].read, self.0[b].write]
                .iter()
                .any(|form| form.at(bt) == self.0[a].write.at(at))
        };
        let is_reversed = |a: Instance, b: Instance| {
            self.time(b) < self.time(a) && (overwrites(a, b) || overwrites(b, a))
        };
        let mut sorted = order.to_vec();
        sorted.sort_by_key(|&instance| (self.time(instance), instance));
        sorted == self.instances(n)
            && (0..order.len()).all(|later| {
                !order[..later].iter().any(|&earlier| is_reversed(earlier, order[later]))
            })
    }
}

/// Returns the calls that `code` makes.
pub(super) fn trace(code: &Code, n: i64) -> Result<Vec<Instance>> {
    let mut calls = Vec::new();
    let record = |name: &Id, args: &[Int]| {
        calls.push((
            name.name()[1..].parse().expect("a number"),
            [0, 1].map(|at| args[at].to_i64().expect("it is small")),
        ))
    };
    code.run(&[(Id::new("n"), n.into())], record)?;
    Ok(calls)
}

/// Returns the points of a relation at one value of `n`, each as its tuples' names and its coordinates.
pub(super) fn pairs(relation: &UnionMap, n: i64) -> Result<BTreeSet<(String, Vec<i64>)>> {
    let fixed = relation.intersect_params(&format!("[n] -> {{ : n = {n} }}").parse()?)?;
    let mut all = BTreeSet::new();
    for map in fixed.project_out_params(&[Id::new("n")])?.iter() {
        let names: String = [map.space().domain_tuple(), map.space().range_tuple()]
            .iter()
            .flatten()
            .filter_map(|tuple| tuple.name())
            .collect();
        for point in map.wrap()?.points()? {
            all.insert((
                names.clone(),
                point?
                    .coordinates()
                    .iter()
                    .map(|value| value.to_i64().expect("it is small"))
                    .collect(),
            ));
        }
    }
    Ok(all)
}
