//! An array of floats somewhere in a file.

use std::io::{self, BufReader, Read, Seek};
use std::ops::Range;

use tokdraw::internals::invalid;
use tokdraw_testkit::rounded;

use half::{bf16, f16};

use super::{Result, Source};
use tokdraw::internals::check_limit;
use tokdraw::{Dtype, limits};
use tokdraw_testkit::Matrix;
use tokdraw_testkit::parse::{Hints, Rows, column_notice};
use tokdraw_testkit::verify::RowSource;

/// The most logits that one request takes from a file.
const MOST_LOGITS: u32 = 1 << 25;
/// A row of a Fortran array is spread over the whole file, so this many bytes of rows are read at once.
const BAND_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
pub(super) enum Element {
    Of(Dtype),
    F64,
}

impl Element {
    pub fn size(self) -> usize {
        if let Self::Of(dtype) = self { dtype.size() as usize } else { 8 }
    }

    fn value(self, bits: u64) -> f32 {
        match self {
            Self::F64 => f64::from_bits(bits) as f32,
            Self::Of(Dtype::F16) => f16::from_bits(bits as u16).to_f32(),
            Self::Of(Dtype::Bf16) => bf16::from_bits(bits as u16).to_f32(),
            Self::Of(_) => f32::from_bits(bits as u32),
        }
    }
}

pub(super) struct Layout {
    pub start: u64,
    pub shape: Vec<usize>,
    pub element: Element,
    pub is_big_endian: bool,
    pub is_fortran: bool,
}

impl Layout {
    pub fn plain(start: u64, shape: Vec<usize>, element: Element) -> Self {
        Self { start, shape, element, is_big_endian: false, is_fortran: false }
    }

    /// The batch, the time and the vocabulary. Further axes must be of length 1.
    pub fn axes(&self) -> Result<[u64; 3]> {
        let (shape, mut axes) =
            (&self.shape, Vec::from_iter(self.shape.iter().map(|&size| size as u64)));
        while let Some(index) =
            axes.iter().position(|&size| size == 1).filter(|&at| axes.len() > 3.max(at + 1))
        {
            axes.remove(index);
        }
        let problem = match axes[..] {
            _ if axes.contains(&0) => "holds no logits",
            _ if axes.iter().any(|&size| size > u32::MAX.into()) => "is too large",
            [vocab] => return Ok([1, 1, vocab]),
            [batch, vocab] => return Ok([batch, 1, vocab]),
            [batch, time, vocab] => return Ok([batch, time, vocab]),
            _ => "is not [vocab], [batch, vocab] or [batch, time, vocab]",
        };
        Err(format!("the shape {shape:?} {problem}").into())
    }

    /// The columns that are read: all, unless only the vocabulary among them is within the limit.
    pub fn width(&self, hints: &Hints) -> Result<u32> {
        let width = self.axes()?[2] as u32;
        let read = hints
            .vocab
            .filter(|_| width > limits::VOCAB)
            .map_or(width, |vocab| vocab.clamp(1, width));
        check_limit("vocab", read as usize, limits::VOCAB)?;
        Ok(read)
    }
}

pub struct LogitsFile {
    source: BufReader<Box<dyn Source>>,
    layout: Layout,
    axes: [u64; 3],
    hints: Hints,
    /// Of a Fortran array: the rows that were read last, and their bytes in the file's order.
    band: (Range<u64>, Vec<u8>),
    /// What the user should hear about how it is read.
    pub notices: Vec<String>,
}

impl LogitsFile {
    pub(super) fn new(source: Box<dyn Source>, layout: Layout, hints: &Hints) -> Result<Self> {
        let (axes, notices) = (layout.axes()?, Vec::from_iter(column_notice(&layout.shape)));
        Ok(Self {
            source: BufReader::with_capacity(4096, source),
            layout,
            axes,
            hints: hints.clone(),
            band: Default::default(),
            notices,
        })
    }

    /// The sequences, of which each has a row at its last position.
    pub fn rows(&self) -> u32 {
        self.axes[0] as u32
    }

    /// What the user should hear about taking these rows.
    pub fn notices_for(&self, rows: &Rows) -> Vec<String> {
        let (shape, mut notices) = (&self.layout.shape, self.notices.clone());
        if shape.len() >= 3 && !matches!(rows, Rows::Steps(_)) {
            notices.push(format!(
                "the shape {shape:?} is taken as [batch, time, vocab]; using the last position"
            ));
        }
        if self.rows() > 1 && matches!(rows, Rows::Unsaid) {
            notices.push(format!(
                "it has {} rows, and every step uses the first; give logits.row, or logits.rows_as_steps",
                self.rows()
            ));
        }
        notices
    }

    pub fn take(&mut self, rows: &Rows) -> std::result::Result<Matrix, String> {
        let [batch, time, _] = self.axes;
        let last_of = |row: u64| row * time + time - 1..(row + 1) * time;
        let positions = match *rows {
            Rows::Unsaid => last_of(0),
            Rows::One(row) if row < self.rows() => last_of(row.into()),
            Rows::One(row) => return Err(format!("there is no row {row}, only {batch} rows")),
            Rows::Steps(most) => {
                0..most.map_or(u64::MAX, |most| most.max(1).into()).min(batch * time)
            }
        };
        self.matrix(positions.start, positions.end - positions.start)
            .map_err(|problem| problem.to_string())
    }

    fn matrix(&mut self, first: u64, count: u64) -> Result<Matrix> {
        let width = self.layout.width(&self.hints)?;
        check_limit(
            "logits in one request",
            count.saturating_mul(width.into()) as usize,
            MOST_LOGITS,
        )?;
        let own = if let Element::Of(dtype) = self.layout.element { dtype } else { Dtype::F32 };
        let (dtype, mut read) = (self.hints.dtype.unwrap_or(own), Ok(()));
        let matrix = Matrix::filled(dtype, width, count as u32, |bytes| {
            let mut rows = bytes.chunks_mut((width * dtype.size()) as usize).zip(first..);
            read = rows.try_for_each(|(row, position)| {
                let values = self.values(position, width as usize)?;
                row.copy_from_slice(rounded(dtype, width, &values).row_bytes(0));
                io::Result::Ok(())
            });
        });
        Ok(read.map(|()| matrix)?)
    }

    /// A row's bytes in a Fortran array, where each column lists its positions sequence by sequence.
    fn gather(&mut self, position: u64, bytes: &mut [u8]) -> io::Result<()> {
        let ([batch, time, _], size) = (self.axes, self.layout.element.size());
        let (row, (rows, band)) = (position / time + position % time * batch, &mut self.band);
        if !rows.contains(&row) {
            let most = (BAND_BYTES / bytes.len()).max(1) as u64;
            let wanted = row / most * most..(batch * time).min((row / most + 1) * most);
            let count = wanted.end - wanted.start;
            *rows = 0..0;
            band.resize(count as usize * bytes.len(), 0);
            self.source
                .seek(io::SeekFrom::Start(self.layout.start + wanted.start * size as u64))?;
            for column in band.chunks_mut(count as usize * size) {
                self.source.read_exact(column)?;
                self.source.seek_relative((batch * time - count) as i64 * size as i64)?;
            }
            *rows = wanted;
        }
        let columns = band.chunks((rows.end - rows.start) as usize * size);
        for (element, column) in bytes.chunks_mut(size).zip(columns) {
            element.copy_from_slice(&column[(row - rows.start) as usize * size..][..size]);
        }
        Ok(())
    }

    fn values(&mut self, position: u64, width: usize) -> io::Result<Vec<f32>> {
        let size = self.layout.element.size();
        let mut bytes = vec![0; width * size];
        if self.layout.is_fortran {
            self.gather(position, &mut bytes)?;
        } else {
            let start = self.layout.start + position * self.axes[2] * size as u64;
            self.source.seek(io::SeekFrom::Start(start))?;
            self.source.read_exact(&mut bytes)?;
        }
        let Layout { element, is_big_endian, .. } = &self.layout;
        let bits = |element: &[u8]| {
            let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            if *is_big_endian {
                element.iter().fold(0, push)
            } else {
                element.iter().rfold(0, push)
            }
        };
        Ok(bytes.chunks(size).map(|bytes| element.value(bits(bytes))).collect())
    }
}

impl RowSource for LogitsFile {
    fn rows(&self) -> u32 {
        self.rows()
    }

    fn row(&mut self, index: u32) -> tokdraw::Result<Matrix> {
        self.take(&Rows::One(index)).map_err(|problem| invalid("logits", problem))
    }
}

/// The name that is asked for, or the only one.
pub(super) fn choose<'a>(mut names: Vec<&'a str>, hints: &Hints) -> Result<&'a str> {
    names.sort_unstable();
    let listed = names.join(", ");
    match (hints.tensor.as_deref(), &names[..]) {
        (None, &[name]) => Ok(name),
        (None, _) => Err(format!("choose one of its tensors with --tensor: {listed}").into()),
        (Some(wanted), _) => names
            .into_iter()
            .find(|&name| name == wanted)
            .ok_or_else(|| format!("it has no tensor {wanted}, only: {listed}").into()),
    }
}
