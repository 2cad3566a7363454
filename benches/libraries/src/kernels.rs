//! Three nests, over any type that can get and set an element.

use std::ops::{Add, Range, Sub};

use image::{ImageBuffer, Luma};
use nalgebra::DMatrix;
use ndarray::Array2;

/// A matrix of `f32`, through the accessors that its users call.
pub trait Matrix {
    type Index: Copy + From<u8> + Add<Output = Self::Index> + Sub<Output = Self::Index>;

    /// Returns the numbers of rows and of columns.
    fn extents(&self) -> (Self::Index, Self::Index);
    fn at(&self, i: Self::Index, j: Self::Index) -> f32;
    fn put(&mut self, i: Self::Index, j: Self::Index, value: f32);
}

#[inline(never)]
pub fn product<M: Matrix>(a: &M, b: &M, c: &mut M)
where
    Range<M::Index>: Iterator<Item = M::Index>,
{
    let ((rows, columns), (_, depth), zero) = (c.extents(), a.extents(), M::Index::from(0));
    for i in zero..rows {
        for j in zero..columns {
            let mut sum = 0.0;
            for k in zero..depth {
                sum += a.at(i, k) * b.at(k, j);
            }
            c.put(i, j, sum);
        }
    }
}

#[inline(never)]
pub fn stencil<M: Matrix>(a: &M, b: &mut M)
where
    Range<M::Index>: Iterator<Item = M::Index>,
{
    let ((rows, columns), one) = (a.extents(), M::Index::from(1));
    for i in one..rows - one {
        for j in one..columns - one {
            let across = a.at(i, j - one) + a.at(i, j) + a.at(i, j + one);
            b.put(i, j, 0.2 * (across + a.at(i - one, j) + a.at(i + one, j)));
        }
    }
}

/// Replaces each column by its running sums.
#[inline(never)]
pub fn scan<M: Matrix>(a: &mut M)
where
    Range<M::Index>: Iterator<Item = M::Index>,
{
    let ((rows, columns), [zero, one]) = (a.extents(), [0, 1].map(M::Index::from));
    for j in zero..columns {
        for i in one..rows {
            a.put(i, j, a.at(i, j) + a.at(i - one, j));
        }
    }
}

/// A slice with its sizes, in either order.
pub struct Flat<const BY_COLUMNS: bool> {
    pub rows: usize,
    pub columns: usize,
    pub elements: Vec<f32>,
}

impl<const BY_COLUMNS: bool> Flat<BY_COLUMNS> {
    fn place(&self, i: usize, j: usize) -> usize {
        if BY_COLUMNS { j * self.rows + i } else { i * self.columns + j }
    }
}

impl<const BY_COLUMNS: bool> Matrix for Flat<BY_COLUMNS> {
    type Index = usize;

    fn extents(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    fn at(&self, i: usize, j: usize) -> f32 {
        self.elements[self.place(i, j)]
    }

    fn put(&mut self, i: usize, j: usize, value: f32) {
        let place = self.place(i, j);
        self.elements[place] = value;
    }
}

impl Matrix for Array2<f32> {
    type Index = usize;

    fn extents(&self) -> (usize, usize) {
        self.dim()
    }

    fn at(&self, i: usize, j: usize) -> f32 {
        self[[i, j]]
    }

    fn put(&mut self, i: usize, j: usize, value: f32) {
        self[[i, j]] = value;
    }
}

impl Matrix for DMatrix<f32> {
    type Index = usize;

    fn extents(&self) -> (usize, usize) {
        self.shape()
    }

    fn at(&self, i: usize, j: usize) -> f32 {
        self[(i, j)]
    }

    fn put(&mut self, i: usize, j: usize, value: f32) {
        self[(i, j)] = value;
    }
}

impl Matrix for ImageBuffer<Luma<f32>, Vec<f32>> {
    type Index = u32;

    fn extents(&self) -> (u32, u32) {
        (self.height(), self.width())
    }

    fn at(&self, y: u32, x: u32) -> f32 {
        self.get_pixel(x, y)[0]
    }

    fn put(&mut self, y: u32, x: u32, value: f32) {
        self.put_pixel(x, y, Luma([value]));
    }
}
