//! Small random programs, both as relations in text and as lists of instances.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use fastrand::Rng;
use polyfold_schedule::code::Code;
use presburger::{Id, Int, UnionMap, UnionSet};

/// A statement's number and its counters `i` and `j`.
pub(crate) type Instance = (usize, [i64; 2]);

/// The greatest value of the parameter `n`, which bounds both counters.
pub(crate) const MAX_N: i64 = 4;

/// `a*i + b*j + c`
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form(pub(crate) [i64; 3]);

impl Form {
    pub(crate) fn random(rng: &mut Rng, most: i64) -> Form {
        Form([(); 3].map(|()| rng.i64(-most..=most)))
    }

    pub(crate) fn at(self, [i, j]: [i64; 2]) -> i64 {
        self.0[0] * i + self.0[1] * j + self.0[2]
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "(({a})*i + ({b})*j + ({c}))")
    }
}

#[derive(Debug)]
pub(crate) struct Statement {
    /// Instances are where this is not negative.
    cut: Form,
    /// Instances are where this is a multiple of the number.
    lattice: (Form, i64),
    pub(crate) time: Vec<Form>,
    pub(crate) read: Form,
    pub(crate) write: Form,
}

#[derive(Debug)]
pub(crate) struct Program(pub(crate) Vec<Statement>);

impl Program {
    /// Returns statements that share none, one or both of their loops, in the order of a text.
    pub(crate) fn random(rng: &mut Rng) -> Program {
        let shared = rng.usize(0..=2);
        let statement = |number| {
            let mut time = vec![Form([1, 0, 0]), Form([0, 1, 0])];
            time.insert(shared, Form([0, 0, number]));
            Statement {
                cut: if rng.bool() { Form([0; 3]) } else { Form::random(rng, 2) },
                lattice: (Form::random(rng, 2), rng.choice([1, 1, 1, 2, 3]).unwrap()),
                time,
                read: Form::random(rng, 1),
                write: Form::random(rng, 1),
            }
        };
        Program((0..2 + shared as i64 % 2).map(statement).collect())
    }

    /// Returns the instances in the order of their times.
    pub(crate) fn instances(&self, n: i64) -> Vec<Instance> {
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

    pub(crate) fn time(&self, (number, at): Instance) -> Vec<i64> {
        self.0[number].time.iter().map(|form| form.at(at)).collect()
    }

    pub(crate) fn domain(&self) -> UnionSet {
        self.times().domain().unwrap()
    }

    /// Maps the instances to what `image` says; it may leave a statement out.
    pub(crate) fn relation(&self, image: impl Fn(usize, &Statement) -> Option<String>) -> UnionMap {
        let each = self.0.iter().enumerate().filter_map(|(number, statement)| {
            let (Statement { cut, lattice: (form, step), .. }, image) = (statement, image(number, statement)?);
            Some(format!("S{number}[i, j] -> {image} : 0 <= i, j < n and {cut} >= 0 and {form} mod {step} = 0"))
        });
        format!("[n] -> {{ {} }}", each.collect::<Vec<_>>().join("; ")).parse().unwrap()
    }

    pub(crate) fn times(&self) -> UnionMap {
        self.relation(|_, statement| {
            Some(format!(
                "[{}]",
                statement.time.iter().map(Form::to_string).collect::<Vec<_>>().join(", ")
            ))
        })
    }

    /// Returns the ordered pairs that touch one element, one of them to write it.
    pub(crate) fn dependences(&self) -> UnionMap {
        let reads = self.relation(|_, statement| Some(format!("A[{}]", statement.read)));
        let writes = self.relation(|_, statement| Some(format!("A[{}]", statement.write)));
        let conflicts =
            writes.apply_range(&reads.union(&writes).unwrap().reverse().unwrap()).unwrap();
        let (conflicts, times) =
            (conflicts.union(&conflicts.reverse().unwrap()).unwrap(), self.times());
        conflicts.intersect(&times.lex_lt(&times).unwrap()).unwrap()
    }

    /// Tells whether `order` holds just the instances, and keeps all that conflict in their order.
    pub(crate) fn allows(&self, n: i64, order: &[Instance]) -> bool {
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
pub(crate) fn trace(code: &Code, n: i64) -> Vec<Instance> {
    let mut calls = Vec::new();
    let record = |name: &Id, args: &[Int]| {
        calls.push((name.name()[1..].parse().unwrap(), [0, 1].map(|at| args[at].to_i64().unwrap())))
    };
    code.run(&[(Id::new("n"), n.into())], record).unwrap();
    calls
}

/// Returns the points of a relation at one value of `n`, each as its tuples' names and its coordinates.
pub(crate) fn pairs(relation: &UnionMap, n: i64) -> BTreeSet<(String, Vec<i64>)> {
    let fixed =
        relation.intersect_params(&format!("[n] -> {{ : n = {n} }}").parse().unwrap()).unwrap();
    let mut all = BTreeSet::new();
    for map in fixed.project_out_params(&[Id::new("n")]).unwrap().iter() {
        let names: String = [map.space().domain_tuple(), map.space().range_tuple()]
            .iter()
            .flatten()
            .filter_map(|tuple| tuple.name())
            .collect();
        for point in map.wrap().unwrap().points().unwrap() {
            all.insert((
                names.clone(),
                point.unwrap().coordinates().iter().map(|value| value.to_i64().unwrap()).collect(),
            ));
        }
    }
    all
}
