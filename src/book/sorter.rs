//! Sorts and counts more rows than memory holds.
//!
//! Rows gather in buckets by the top of their keys, each small enough to sort in the cache. When
//! the buckets are full they go to a temporary file as one sorted run, and the runs are merged at
//! the end. Equal rows become one on the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::iter::Flatten;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// The most that the buckets hold together: about 280,000 games of 30 plies.
const RUN_BYTES: usize = 128 << 20;
const BUCKET_BITS: u32 = 8;
/// This many runs of one size are merged into one, which bounds the open files and their buffers.
const FAN_IN: usize = 32;
const FILE_BUFFER_BYTES: usize = 64 << 10;
const COUNT_BITS: u32 = 40;

/// A count of the games that share a key and a detail, with `N` more bytes that are not compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CountedRow<const N: usize> {
    /// The key, the detail and the count, from the top down, so that one comparison orders rows.
    packed: u128,
    /// Of equal rows, the least is kept, so that the order of the games does not matter.
    pub payload: [u8; N],
}

impl<const N: usize> CountedRow<N> {
    /// The row of one game. The detail has 24 bits.
    pub fn new(key: u64, detail: u32, payload: [u8; N]) -> CountedRow<N> {
        CountedRow { packed: u128::from(key) << 64 | u128::from(detail) << COUNT_BITS | 1, payload }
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
    fn absorb(&mut self, other: &CountedRow<N>) -> bool {
        let is_same = self.packed >> COUNT_BITS == other.packed >> COUNT_BITS;
        if is_same {
            self.packed += u128::from(other.games());
            self.payload = self.payload.min(other.payload);
        }
        is_same
    }
}

/// Takes rows from any number of threads, which wait while a run is written.
pub(super) struct Sorter<const N: usize>(Mutex<Buckets<N>>);

struct Buckets<const N: usize> {
    buckets: Vec<Vec<CountedRow<N>>>,
    /// How many rows the buckets have, and how many make a run.
    rows: usize,
    run_rows: usize,
    /// The runs, by how many merges they have been through.
    levels: Vec<Vec<File>>,
}

impl<const N: usize> Sorter<N> {
    pub fn new() -> Sorter<N> {
        Sorter::with_run_rows(RUN_BYTES / size_of::<CountedRow<N>>())
    }

    fn with_run_rows(run_rows: usize) -> Sorter<N> {
        // Reserved memory costs nothing until it is used, while growing a bucket would copy every
        // row.
        let bucket = |_| Vec::with_capacity(run_rows >> BUCKET_BITS);
        let buckets = (0..1 << BUCKET_BITS).map(bucket).collect();
        Sorter(Mutex::new(Buckets { buckets, rows: 0, run_rows, levels: Vec::new() }))
    }

    pub fn add(&self, rows: &[CountedRow<N>]) -> io::Result<()> {
        // If another thread panicked, rayon passes that panic on, so a poisoned lock can be
        // ignored.
        let mut gathered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if gathered.rows + rows.len() > gathered.run_rows {
            gathered.spill()?;
        }
        gathered.rows += rows.len();
        for row in rows {
            gathered.buckets[(row.key() >> (64 - BUCKET_BITS)) as usize].push(*row);
        }
        Ok(())
    }

    /// Every row, in order.
    pub fn finish(self) -> io::Result<Merged<N>> {
        let Buckets { mut buckets, levels, .. } =
            self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        buckets.par_iter_mut().for_each(sort);
        let mut runs: Vec<_> = levels.into_iter().flatten().map(SortedRun::of_file).collect();
        runs.push(SortedRun::Memory(buckets.into_iter().flatten()));
        Merged::new(runs)
    }
}

impl<const N: usize> Buckets<N> {
    /// Sorts on this thread alone: under the lock, rayon could steal a task that waits for it.
    fn spill(&mut self) -> io::Result<()> {
        let mut out = RunWriter::new()?;
        for bucket in &mut self.buckets {
            sort(bucket);
            for row in bucket.drain(..) {
                out.write(&row)?;
            }
        }
        self.rows = 0;
        let mut run = out.finish()?;
        for level in &mut self.levels {
            level.push(run);
            if level.len() < FAN_IN {
                return Ok(());
            }
            let mut merged = Merged::<N>::new(level.drain(..).map(SortedRun::of_file).collect())?;
            let mut out = RunWriter::new()?;
            while let Some(row) = merged.next()? {
                out.write(&row)?;
            }
            run = out.finish()?;
        }
        self.levels.push(vec![run]);
        Ok(())
    }
}

fn sort<const N: usize>(rows: &mut Vec<CountedRow<N>>) {
    rows.sort_unstable_by_key(|row| row.packed);
    rows.dedup_by(|row, kept| kept.absorb(row));
}

/// Writes a run to a file that vanishes when it is closed.
struct RunWriter(BufWriter<File>);

impl RunWriter {
    fn new() -> io::Result<RunWriter> {
        Ok(RunWriter(BufWriter::with_capacity(FILE_BUFFER_BYTES, tempfile::tempfile()?)))
    }

    fn write<const N: usize>(&mut self, row: &CountedRow<N>) -> io::Result<()> {
        self.0.write_all(&row.packed.to_ne_bytes())?;
        self.0.write_all(&row.payload)
    }

    fn finish(self) -> io::Result<File> {
        let mut file = self.0.into_inner()?;
        file.rewind()?;
        Ok(file)
    }
}

/// Rows in order.
enum SortedRun<const N: usize> {
    Memory(Flatten<std::vec::IntoIter<Vec<CountedRow<N>>>>),
    File(BufReader<File>),
}

impl<const N: usize> SortedRun<N> {
    fn of_file(file: File) -> SortedRun<N> {
        SortedRun::File(BufReader::with_capacity(FILE_BUFFER_BYTES, file))
    }

    #[inline]
    fn next(&mut self) -> io::Result<Option<CountedRow<N>>> {
        let file = match self {
            SortedRun::Memory(rows) => return Ok(rows.next()),
            SortedRun::File(file) => file,
        };
        if file.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let (mut packed, mut payload) = ([0; 16], [0; N]);
        file.read_exact(&mut packed)?;
        file.read_exact(&mut payload)?;
        Ok(Some(CountedRow { packed: u128::from_ne_bytes(packed), payload }))
    }
}

/// Several runs as one, in which each key and detail comes once.
pub(super) struct Merged<const N: usize> {
    runs: Vec<SortedRun<N>>,
    /// The next row of each run that has one, with the run's index.
    heads: BinaryHeap<Reverse<(CountedRow<N>, usize)>>,
}

impl<const N: usize> Merged<N> {
    fn new(mut runs: Vec<SortedRun<N>>) -> io::Result<Merged<N>> {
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
    pub fn next(&mut self) -> io::Result<Option<CountedRow<N>>> {
        let Some(mut sum) = self.pop()? else { return Ok(None) };
        while self.heads.peek().is_some_and(|Reverse((row, _))| sum.absorb(row)) {
            self.pop()?;
        }
        Ok(Some(sum))
    }

    #[inline]
    fn pop(&mut self) -> io::Result<Option<CountedRow<N>>> {
        let Some(mut head) = self.heads.peek_mut() else { return Ok(None) };
        let Reverse((row, index)) = *head;
        match self.runs[index].next()? {
            Some(next) => *head = Reverse((next, index)),
            None => _ = PeekMut::pop(head),
        }
        Ok(Some(row))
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
            sorter.add(&[CountedRow::new(key, detail, [payload])]).unwrap();
            let (games, least) = expected.entry((key, detail)).or_insert((0, payload));
            (*games, *least) = (*games + 1, payload.min(*least));
        }
        assert_eq!(sorter.0.lock().unwrap().levels.len(), 3);
        let mut merged = sorter.finish().unwrap();
        for ((key, detail), (games, least)) in expected {
            let row = merged.next().unwrap().unwrap();
            assert_eq!((row.key(), row.detail()), (key, detail));
            assert_eq!((row.games(), row.payload), (games, [least]));
        }
        assert_eq!(merged.next().unwrap(), None);
    }
}
