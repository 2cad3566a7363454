//! Replaces the gathers of neighbouring elements by a transposition in registers.
//!
//! Jammed copies of a vector loop may read `a[lane][k]`, `a[lane][k + 1]` and so on. Each lane then
//! loads a *piece* of `n` neighbours at once. The pieces of lanes `r`, `r + n`, `r + 2n`, ... are
//! joined into vector `r`, so that the `n` vectors hold squares of `n` by `n` side by side.
//! Interleaving the first half of the vectors with the second, log2 `n` times, transposes each
//! square. A piece has 16 bytes, within which every target interleaves in one instruction.

use polyfold_ir::{Op, Type, ValueId};
use presburger::Int;

use super::Emitter;
use crate::nest::{Cond, Element, Node, Target, Var};

/// The bytes that each lane loads for a transposition in registers.
pub const PIECE_BYTES: u64 = 16;

impl Emitter<'_> {
    /// Loads in advance what a row of instances would gather, where that forms whole pieces.
    pub(super) fn load_transposed(&mut self, parts: &[Node]) {
        let Some((lane, width)) = self.lanes.filter(|_| self.present.or(self.mask.lanes).is_none())
        else {
            return;
        };
        let mut reads = self.certain_reads(parts);
        reads.retain(|element| element.is_far(lane, self.old.layout()));
        while let Some(first) =
            reads.iter().copied().find(|&it| !reads.iter().any(|other| self.follows(other, it, 1)))
        {
            let size = self.size_of(first);
            let length = (PIECE_BYTES / size).min(width.into());
            let member =
                |index| reads.iter().copied().find(|other| self.follows(first, other, index));
            let piece: Vec<&Element> = (0..length).map_while(member).collect();
            reads.retain(|other| !piece.iter().any(|taken| self.follows(taken, other, 0)));
            if piece.len() as u64 == length && length > 1 && width.is_power_of_two() {
                let vectors = self.load_pieces(first, lane, piece.len(), width as usize);
                for (element, value) in
                    piece.into_iter().zip(self.transpose(vectors, width as usize))
                {
                    self.contents.insert(self.key(element), value);
                }
            }
        }
    }

    /// Returns the elements that `parts` are sure to read, if they are straight code, and write
    /// nothing of those arrays.
    fn certain_reads<'n>(&self, parts: &'n [Node]) -> Vec<&'n Element> {
        let (mut reads, mut written) = (Vec::new(), Vec::new());
        for part in parts {
            let Node::Instance(instance) = part else { return Vec::new() };
            let statement = &self.scop.statements[instance.statement];
            for (access, place) in statement.accesses.iter().zip(&instance.places) {
                match &place.target {
                    _ if statement.branching.is_some() || place.when != Cond::TRUE => {
                        return Vec::new();
                    }
                    _ if access.is_write() => written.push(access.array),
                    Target::Element(element) => reads.push(element),
                    _ => {}
                }
            }
        }
        reads.retain(|element| !written.contains(&element.array));
        reads
    }

    /// Returns whether `later` lies `count` elements after `earlier`.
    fn follows(&self, earlier: &Element, later: &Element, count: u64) -> bool {
        let distance = Int::from(count * self.size_of(earlier));
        (earlier.array, &earlier.ty) == (later.array, &later.ty)
            && (&later.offset - &earlier.offset).as_constant() == Some(distance)
    }

    fn load_pieces(
        &mut self,
        first: &Element,
        var: Var,
        length: usize,
        width: usize,
    ) -> Vec<ValueId> {
        let ty = Type::vector(first.ty.clone(), length as u32);
        let vector = |row| {
            let piece = |lane: usize| {
                let pointer = self.pointer(first.array, &first.offset.at(var, lane as i64));
                let load = self.b.load(ty.clone(), pointer, first.align);
                self.annotate(load, first.array)
            };
            let (mut parts, mut lanes): (Vec<_>, _) =
                ((row..width).step_by(length).map(piece).collect(), length);
            while parts.len() > 1 {
                lanes *= 2;
                parts = parts.chunks(2).map(|pair| self.mix(pair[0], pair[1], 0..lanes)).collect();
            }
            parts[0]
        };
        (0..length).map(vector).collect()
    }

    fn transpose(&mut self, mut vectors: Vec<ValueId>, width: usize) -> Vec<ValueId> {
        let (length, half) = (vectors.len(), vectors.len() / 2);
        for _ in 0..length.ilog2() {
            let interleaved = |index: usize| {
                let source = |lane: usize| {
                    let (square, column) = (lane / length * length, lane % length);
                    square + index % 2 * half + column / 2 + column % 2 * width
                };
                self.mix(vectors[index / 2], vectors[index / 2 + half], (0..width).map(source))
            };
            vectors = (0..length).map(interleaved).collect();
        }
        vectors
    }

    /// Picks members of two vectors, which are numbered as one.
    fn mix(
        &mut self,
        lhs: ValueId,
        rhs: ValueId,
        indices: impl ExactSizeIterator<Item = usize>,
    ) -> ValueId {
        let ty = Type::vector(self.b.ty(lhs).scalar().clone(), indices.len() as u32);
        let mask = self.sequence(32, indices.map(|index| index as i64));
        self.b.insert(Op::ShuffleVector { lhs, rhs, mask }, ty)
    }
}
