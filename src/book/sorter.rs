//! Sorts and counts more rows than memory holds.
//!
//! Rows gather in a buffer. A full one is sorted and written to a temporary file as a run, by the
//! thread that filled it, and the runs are merged at the end. Equal rows become one on the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The size of the buffer.
const RUN_BYTES: usize = 16 << 20;
/// This many runs of one size are merged into one, which bounds the open files and their buffers.
const FAN_IN: usize = 32;
const FILE_BUFFER_BYTES: usize = 64 << 10;
const COUNT_BITS: u32 = 40;

/// Something counted in games: a key and a detail, with `N` bytes that are only carried along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row<const N: usize> {
    /// The key, the detail and the count, from the top down, so that one comparison orders rows.
    packed: u128,
    /// Of equal rows, the least is kept, so that the order of the games does not matter.
    pub payload: [u8; N],
}

impl<const N: usize> Row<N> {
    /// The row of one game. The detail has 24 bits.
    pub fn new(key: u64, detail: u32, payload: [u8; N]) -> Row<N> {
        Row { packed: u128::from(key) << 64 | u128::from(detail) << COUNT_BITS | 1, payload }
    }

    pub fn key(&self) -> u64 {
        (self.packed >> 64) as u64
    }

    pub fn detail(&self) -> u32 {
        (self.packed as u64 >> COUNT_BITS) as u32
    }

    pub fn games(&self) -> u64 {
        self.packed as u64 % (1 << COUNT_BITS)
    }

    /// Takes in another row's games if it has the same key and detail, and says whether it did.
    fn absorb(&mut self, other: &Row<N>) -> bool {
        let is_same = self.packed >> COUNT_BITS == other.packed >> COUNT_BITS;
        if is_same {
            self.packed += u128::from(other.games());
            self.payload = self.payload.min(other.payload);
        }
        is_same
    }
}

/// Takes rows from any number of threads.
pub(super) struct Sorter<const N: usize> {
    run_rows: usize,
    buffer: Mutex<Vec<Row<N>>>,
    /// The runs, by how many merges they have been through.
    levels: Mutex<Vec<Vec<File>>>,
}

/// A panic in another thread reaches the caller by its own way, so poison adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<const N: usize> Sorter<N> {
    pub fn new() -> Sorter<N> {
        Sorter::with_run_rows(RUN_BYTES / size_of::<Row<N>>())
    }

    fn with_run_rows(run_rows: usize) -> Sorter<N> {
        Sorter { run_rows, buffer: Mutex::default(), levels: Mutex::default() }
    }

    pub fn add(&self, rows: &[Row<N>]) -> io::Result<()> {
        let mut buffer = lock(&self.buffer);
        if buffer.len() + rows.len() <= self.run_rows {
            buffer.extend_from_slice(rows);
            return Ok(());
        }
        let full = std::mem::replace(&mut *buffer, Vec::with_capacity(self.run_rows));
        buffer.extend_from_slice(rows);
        drop(buffer);
        self.keep(write_run(Merged::new(vec![Run::of_rows(full)])?)?)
    }

    fn keep(&self, mut run: File) -> io::Result<()> {
        for level in 0.. {
            let mut levels = lock(&self.levels);
            if levels.len() == level {
                levels.push(Vec::new());
            }
            levels[level].push(run);
            if levels[level].len() < FAN_IN {
                break;
            }
            let runs = levels[level].drain(..).map(Run::of_file).collect();
            drop(levels);
            run = write_run(Merged::<N>::new(runs)?)?;
        }
        Ok(())
    }

    /// Every row, in order.
    pub fn finish(self) -> io::Result<Merged<N>> {
        let mut runs: Vec<_> = lock(&self.levels).drain(..).flatten().map(Run::of_file).collect();
        runs.push(Run::of_rows(std::mem::take(&mut *lock(&self.buffer))));
        Merged::new(runs)
    }
}

fn write_run<const N: usize>(mut rows: Merged<N>) -> io::Result<File> {
    let mut out = BufWriter::with_capacity(FILE_BUFFER_BYTES, tempfile::tempfile()?);
    while let Some(row) = rows.next()? {
        out.write_all(&row.packed.to_ne_bytes())?;
        out.write_all(&row.payload)?;
    }
    let mut file = out.into_inner()?;
    file.rewind()?;
    Ok(file)
}

/// Rows in order.
enum Run<const N: usize> {
    Memory(std::vec::IntoIter<Row<N>>),
    File(BufReader<File>),
}

impl<const N: usize> Run<N> {
    fn of_rows(mut rows: Vec<Row<N>>) -> Run<N> {
        rows.sort_unstable_by_key(|row| row.packed);
        Run::Memory(rows.into_iter())
    }

    fn of_file(file: File) -> Run<N> {
        Run::File(BufReader::with_capacity(FILE_BUFFER_BYTES, file))
    }

    #[inline]
    fn next(&mut self) -> io::Result<Option<Row<N>>> {
        let file = match self {
            Run::Memory(rows) => return Ok(rows.next()),
            Run::File(file) => file,
        };
        if file.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let (mut packed, mut payload) = ([0; 16], [0; N]);
        file.read_exact(&mut packed)?;
        file.read_exact(&mut payload)?;
        Ok(Some(Row { packed: u128::from_ne_bytes(packed), payload }))
    }
}

/// Several runs as one, in which each key and detail comes once.
pub(super) struct Merged<const N: usize> {
    runs: Vec<Run<N>>,
    /// The next row of each run that has one, with the run's index.
    heads: BinaryHeap<Reverse<(Row<N>, usize)>>,
}

impl<const N: usize> Merged<N> {
    fn new(mut runs: Vec<Run<N>>) -> io::Result<Merged<N>> {
        let mut heads = BinaryHeap::new();
        for (index, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next()?.map(|row| Reverse((row, index))));
        }
        Ok(Merged { runs, heads })
    }

    /// The key of the next row.
    pub fn next_key(&self) -> Option<u64> {
        self.heads.peek().map(|Reverse((row, _))| row.key())
    }

    #[inline]
    pub fn next(&mut self) -> io::Result<Option<Row<N>>> {
        let mut sum: Option<Row<N>> = None;
        while let Some(mut head) = self.heads.peek_mut() {
            let Reverse((row, index)) = *head;
            if let Some(sum) = &mut sum {
                if !sum.absorb(&row) {
                    break;
                }
            } else {
                sum = Some(row);
            }
            match self.runs[index].next()? {
                Some(next) => *head = Reverse((next, index)),
                None => _ = PeekMut::pop(head),
            }
        }
        Ok(sum)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn rows_are_counted_across_runs_and_merges_of_runs() {
        let (sorter, mut expected) = (Sorter::with_run_rows(4), BTreeMap::new());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let (key, detail, payload) = (random.u64(..50) << 58, random.u32(..3), random.u8(..));
            sorter.add(&[Row::new(key, detail, [payload])]).unwrap();
            let (games, least) = expected.entry((key, detail)).or_insert((0, payload));
            (*games, *least) = (*games + 1, payload.min(*least));
        }
        assert_eq!(lock(&sorter.levels).len(), 3);
        let mut merged = sorter.finish().unwrap();
        for ((key, detail), (games, least)) in expected {
            let row = merged.next().unwrap().unwrap();
            assert_eq!((row.key(), row.detail()), (key, detail));
            assert_eq!((row.games(), row.payload), (games, [least]));
        }
        assert_eq!(merged.next().unwrap(), None);
    }
}
