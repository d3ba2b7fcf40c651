//! What the npm package's TypeScript calls: either sampler, behind one type.

mod arguments;
mod backend;
mod settings;
mod stream;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use arguments::{Fields, OwnedDraw};
use backend::{Encoder, Gpu, GpuBuffer, Recording};
use settings::Reader;
use stream::Stream;
use tokdraw::gpu::{Pending, Sampler};
use tokdraw::{
    Array, CpuSampler, Dtype, Error, HostLogits, Left, LeftField, Logits, Params, Sequence,
    Snapshot, StepIo, TextStream, TokenText,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../error.js")]
extern "C" {
    pub type TokdrawError;

    #[wasm_bindgen(constructor)]
    fn new(code: &str, message: &str) -> TokdrawError;
}

impl From<Error> for TokdrawError {
    fn from(error: Error) -> Self {
        let shown = match &error {
            Error::Draw { cause, .. } => format!("{cause:?}"),
            other => format!("{other:?}"),
        };
        Self::new(shown.split([' ', '(']).next().unwrap_or_default(), &error.to_string())
    }
}

const NOT_RUN: &str =
    "the step did not run: its encoder was not submitted before the read, or WebGPU refused it";

type Result<T> = std::result::Result<T, TokdrawError>;

fn invalid(message: impl ToString) -> TokdrawError {
    TokdrawError::new("Invalid", &message.to_string())
}

enum Either {
    Gpu(Box<Sampler<Gpu>>),
    Cpu(Box<CpuSampler>),
}

macro_rules! either {
    ($sampler:expr, $it:ident => $body:expr) => {
        match $sampler {
            Either::Gpu($it) => $body,
            Either::Cpu($it) => $body,
        }
    };
}

/// No two samplers give a sequence the same number.
static NEXT_NUMBER: AtomicU32 = AtomicU32::new(0);

/// A sequence, and if the sampler has the tokens' text, what a stream of it starts from.
#[derive(Clone)]
struct Known {
    sequence: Sequence,
    start: Option<Rc<(Params, Vec<u32>)>>,
}

#[wasm_bindgen]
pub struct Core {
    sampler: Either,
    sequences: HashMap<u32, Known>,
    reader: Reader,
    left: Vec<String>,
}

/// Recorded work, and the bytes of its result once it has run: outcomes as JSON, or a snapshot.
#[wasm_bindgen]
pub struct Work {
    encoder: Encoder,
    result: Box<dyn FnOnce() -> Result<Vec<u8>>>,
}

#[wasm_bindgen]
impl Work {
    /// Comes once the recording's buffers are mapped.
    pub fn finish(self) -> Result<Vec<u8>> {
        self.encoder.on_mapped();
        (self.result)()
    }
}

impl Work {
    fn new<T: Clone + 'static>(
        encoder: Encoder,
        pending: Pending<Gpu, T>,
        write: fn(T) -> Result<Vec<u8>>,
    ) -> Self {
        Self {
            encoder,
            result: Box::new(move || match pending.try_read() {
                Ok(None) | Err(Error::EncoderDropped) => {
                    Err(TokdrawError::new("NotSubmitted", NOT_RUN))
                }
                Ok(Some(result)) => write(result),
                Err(error) => Err(error.into()),
            }),
        }
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(gpu: Option<Gpu>, options: &Fields) -> Result<Self> {
        let sampler = match gpu {
            Some(gpu) => Either::Gpu(Sampler::new(&gpu, &(), options.config()?)?.into()),
            None => Either::Cpu(CpuSampler::new(options.config()?)?.into()),
        };
        let reader = Reader::new(options, either!(&sampler, it => it.config()))?;
        Ok(Self { sampler, sequences: HashMap::new(), reader, left: Vec::new() })
    }

    pub fn add(&mut self, settings: &Fields, prompt: &[u32]) -> Result<u32> {
        let params = self.read(settings, prompt.len() as u32)?;
        let start = self.text().ok().map(|_| Rc::new((params.clone(), prompt.to_vec())));
        let sequence = either!(&mut self.sampler, it => it.add(params, prompt))?;
        Ok(self.number(Known { sequence, start }))
    }

    pub fn update(&mut self, number: u32, settings: &Fields, prompt_len: u32) -> Result<()> {
        let (sequence, params) = (self.find(number)?, self.read(settings, prompt_len)?);
        either!(&mut self.sampler, it => it.set_params(sequence, params.clone()))?;
        if let Some(start) = self.sequences.get_mut(&number).and_then(|known| known.start.as_mut())
        {
            Rc::make_mut(start).0 = params;
        }
        Ok(())
    }

    /// What the latest settings left to the caller: five texts for each field.
    pub fn left(&mut self) -> Vec<String> {
        std::mem::take(&mut self.left)
    }

    pub fn stream(&self, number: u32) -> Result<Stream> {
        let (text, known) = (self.text()?, self.sequences.get(&number));
        let (params, prompt) =
            known.and_then(|known| known.start.as_deref()).ok_or(Error::StaleSequence)?;
        Ok(Stream(TextStream::new(text, params, prompt)))
    }

    /// A special token has its name, or if the caller `hides` those, nothing.
    pub fn bytes(&self, token: u32, hides: bool) -> Result<Vec<u8>> {
        self.text().map(|text| {
            if hides && text.is_special(token) { Vec::new() } else { text.get(token).into() }
        })
    }

    pub fn spell(&self, text: &[u8]) -> Result<Vec<u32>> {
        Ok(self.text()?.spell(text)?)
    }

    pub fn resume(&mut self, number: u32) -> Result<()> {
        let sequence = self.find(number)?;
        Ok(either!(&mut self.sampler, it => it.resume(sequence))?)
    }

    pub fn seed(&self, number: u32) -> Result<u64> {
        Ok(either!(&self.sampler, it => it.seed(self.find(number)?))?)
    }

    pub fn remove(&mut self, number: u32) -> Result<()> {
        let sequence = self.sequences.remove(&number).ok_or(Error::StaleSequence)?.sequence;
        Ok(either!(&mut self.sampler, it => it.remove(sequence))?)
    }

    pub fn append(&mut self, number: u32, tokens: &[u32]) -> Result<()> {
        let sequence = self.find(number)?;
        Ok(either!(&mut self.sampler, it => it.append(sequence, tokens))?)
    }

    pub fn fork(&mut self, number: u32, seeds: &[u64]) -> Result<Vec<u32>> {
        let sequence = self.find(number)?;
        let forks = either!(&mut self.sampler, it => it.fork(sequence, seeds))?;
        let start = self.sequences[&number].start.clone();
        Ok(forks
            .into_iter()
            .map(|sequence| self.number(Known { sequence, start: start.clone() }))
            .collect())
    }

    pub fn rewind(&mut self, number: u32, position: u32) -> Result<()> {
        let sequence = self.find(number)?;
        Ok(either!(&mut self.sampler, it => it.rewind(sequence, position))?)
    }

    /// The sequence's number, and the length of its prompt.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<Vec<u32>> {
        let snapshot = Snapshot::from_bytes(bytes)?;
        let sequence = either!(&mut self.sampler, it => it.restore(&snapshot))?;
        let start =
            self.text().ok().map(|_| Rc::new((snapshot.params(), snapshot.prompt().to_vec())));
        Ok(vec![self.number(Known { sequence, start }), snapshot.prompt().len() as u32])
    }

    /// Names the kernels that these settings need, or all of them. JavaScript compiles them.
    pub fn warm(&mut self, logits: &Fields, settings: Option<Fields>) -> Result<()> {
        let params = settings.map(|settings| self.read(&settings, 0)).transpose()?;
        let Either::Gpu(gpu) = &mut self.sampler else { return Ok(()) };
        let buffer = logits_buffer(logits)?;
        match params {
            Some(params) => gpu.warm_up(layout(logits, &buffer), &[params])?,
            None => gpu.warmer(layout(logits, &buffer))?.warm_all(),
        }
        Ok(())
    }

    pub fn prove(&mut self, recording: Recording, logits: &Fields) -> Result<Work> {
        let (mut encoder, buffer) = (Encoder::new(recording), logits_buffer(logits)?);
        let proof = self.gpu()?.encode_proof(&mut encoder, layout(logits, &buffer))?;
        Ok(Work::new(encoder, proof, |()| Ok(Vec::new())))
    }

    pub fn encode(
        &mut self,
        recording: Recording,
        logits: &Fields,
        draws: Vec<Fields>,
    ) -> Result<Work> {
        let (draws, rows, buffer) =
            (self.draws(&draws)?, logits.words("rows"), logits_buffer(logits)?);
        let layout = layout(logits, &buffer);
        let [tokens, masks] = ["tokens", "masks"].map(|name| logits.buffer(name));
        let io = StepIo::new(rows.as_ref().map_or(layout, |rows| layout.rows(rows)));
        let io = tokens.iter().map(Array::new).fold(io, StepIo::last_tokens);
        let io = masks.iter().map(Array::new).fold(io, StepIo::masks);
        let mut encoder = Encoder::new(recording);
        let step = self.gpu()?.encode(
            &mut encoder,
            io,
            &Vec::from_iter(draws.iter().map(OwnedDraw::draw)),
        )?;
        Ok(Work::new(encoder, step, |outcomes| serde_json::to_vec(&outcomes[..]).map_err(invalid)))
    }

    #[wasm_bindgen(js_name = encodeSnapshot)]
    pub fn encode_snapshot(&mut self, recording: Recording, number: u32) -> Result<Work> {
        let (mut encoder, sequence) = (Encoder::new(recording), self.find(number)?);
        let saved = self.gpu()?.snapshot(&mut encoder, sequence)?;
        Ok(Work::new(encoder, saved, |snapshot| Ok(snapshot.to_bytes())))
    }

    pub fn step(&mut self, logits: &Fields, draws: Vec<Fields>) -> Result<Vec<u8>> {
        let (draws, rows) = (self.draws(&draws)?, logits.words("rows"));
        let (floats, halves) = (
            logits.floats("floats").unwrap_or_default(),
            logits.halves("halves").unwrap_or_default(),
        );
        let layout = match logits.dtype() {
            Dtype::F16 => HostLogits::f16(&halves),
            Dtype::Bf16 => HostLogits::bf16(&halves),
            _ => HostLogits::f32(&floats),
        };
        let layout = logits.number("stride").into_iter().fold(layout, HostLogits::stride);
        let layout = rows.as_ref().map_or(layout, |rows| layout.rows(rows));
        let outcomes =
            self.cpu()?.step(layout, &Vec::from_iter(draws.iter().map(OwnedDraw::draw)))?;
        serde_json::to_vec(outcomes).map_err(invalid)
    }

    pub fn snapshot(&mut self, number: u32) -> Result<Vec<u8>> {
        let sequence = self.find(number)?;
        Ok(self.cpu()?.snapshot(sequence)?.to_bytes())
    }
}

impl Core {
    fn gpu(&mut self) -> Result<&mut Sampler<Gpu>> {
        if let Either::Gpu(gpu) = &mut self.sampler {
            Ok(gpu)
        } else {
            Err(invalid("this sampler has no device"))
        }
    }

    fn cpu(&mut self) -> Result<&mut CpuSampler> {
        if let Either::Cpu(cpu) = &mut self.sampler {
            Ok(cpu)
        } else {
            Err(invalid("this sampler is on a device"))
        }
    }

    fn find(&self, number: u32) -> Result<Sequence> {
        Ok(self.sequences.get(&number).ok_or(Error::StaleSequence)?.sequence)
    }

    fn number(&mut self, known: Known) -> u32 {
        let number = NEXT_NUMBER.fetch_add(1, Ordering::Relaxed);
        self.sequences.insert(number, known);
        number
    }

    fn draws(&self, draws: &[Fields]) -> Result<Vec<OwnedDraw>> {
        let owned = |draw: &Fields| {
            Ok(OwnedDraw::new(self.find(draw.number("sequence").unwrap_or(u32::MAX))?, draw))
        };
        draws.iter().map(owned).collect()
    }

    fn text(&self) -> Result<&TokenText> {
        let text = either!(&self.sampler, it => it.config()).get_token_text();
        text.ok_or_else(|| invalid("text needs token_text"))
    }

    fn read(&mut self, settings: &Fields, prompt_len: u32) -> Result<Params> {
        let config = either!(&self.sampler, it => it.config());
        let (params, left) = self.reader.read(config, settings, prompt_len)?;
        // In JavaScript nobody checks what was left, so a slip of the pen must not pass.
        let is_slip =
            |field: &&LeftField| field.why == Left::Unknown && field.path.starts_with("request");
        if let Some(field) =
            left.iter().find(|field| is_slip(field) || matches!(field.why, Left::NotCompiled(_)))
        {
            return Err(invalid(format!(
                "{}: {}. To serve it yourself, name it in the option leave",
                field.name, field.why
            )));
        }
        self.left = left.into_iter().flat_map(settings::describe).collect();
        Ok(params)
    }
}

fn logits_buffer(logits: &Fields) -> Result<GpuBuffer> {
    logits.buffer("buffer").ok_or_else(|| invalid("logits: a sampler on a device needs a buffer"))
}

fn layout<'a>(logits: &Fields, buffer: &'a GpuBuffer) -> Logits<'a, GpuBuffer> {
    let layout =
        Logits::new(buffer, logits.dtype()).offset(logits.size("offset").unwrap_or(0.0) as u64);
    logits.number("stride").into_iter().fold(layout, Logits::stride)
}
