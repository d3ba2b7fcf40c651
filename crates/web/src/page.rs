//! What the page calls: sampling the embedded rows, and `verify`, on WebGPU or else the CPU.

use std::time::Duration;

use tokdraw::Dtype;
use tokdraw_testkit::context::Context;
use tokdraw_testkit::parse::parse_request;
use tokdraw_testkit::real_rows::{self, PROMPTS, VOCAB};
use tokdraw_testkit::report::{Scope, report};
use tokdraw_testkit::rounded;
use tokdraw_testkit::run::{CPU, run};
use tokdraw_testkit::verify::{SHORT_DIGEST, SHORT_ROWS, Verification};
use tokdraw_testkit::workloads::NAMES;
use tokdraw_testkit::{Matrix, shaders};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Playground {
    context: Option<Context>,
    logits: Matrix,
    texts: Vec<String>,
}

#[wasm_bindgen]
impl Playground {
    pub async fn open() -> Result<Playground, JsError> {
        let rows = Vec::from_iter((0..PROMPTS.len()).flat_map(real_rows::row).copied());
        let has_webgpu = wgpu::util::is_browser_webgpu_supported().await;
        Ok(Self {
            context: if has_webgpu { Context::open().await.ok() } else { None },
            logits: rounded(Dtype::F32, VOCAB as u32, &rows),
            texts: real_rows::token_texts()?,
        })
    }

    /// Undefined without WebGPU.
    pub fn adapter(&self) -> Option<String> {
        self.context.as_ref().map(Context::name)
    }

    pub fn prompts() -> Vec<String> {
        PROMPTS.map(String::from).into()
    }

    pub fn text(&self, token: usize) -> String {
        self.texts.get(token).cloned().unwrap_or_default()
    }

    /// The JSON of `tokdraw report`, made within so many seconds.
    pub async fn report(&self, seconds: u32) -> Result<String, JsError> {
        let context = self.context.as_ref().ok_or_else(|| JsError::new("a report needs WebGPU"))?;
        let scope = Scope {
            rows: SHORT_ROWS,
            workloads: NAMES.into(),
            batches: vec![1, 8, 32, 128],
            time: Duration::from_secs(seconds.into()),
        };
        Ok(format!("{:#}\n", report(context, &scope, &drop).await?))
    }

    /// Answers a line of a request file. Any file that it names stands for the embedded rows.
    pub async fn sample(&self, line: String) -> Result<String, JsError> {
        let requests = [parse_request(&line, &mut self.logits.clone())?];
        let replies = match &self.context {
            Some(context) => run(context, &requests, 0, &drop).await,
            None => run(&CPU, &requests, 0, &drop).await,
        };
        Ok(replies?[0].to_line())
    }
}

/// A run of `verify`, a batch at a time so that the page can draw between them.
#[wasm_bindgen]
pub struct Check(Verification);

#[wasm_bindgen]
impl Check {
    #[wasm_bindgen(constructor)]
    pub fn new(rows: u32) -> Self {
        Self(Verification::new(rows, 0, None))
    }

    #[wasm_bindgen(js_name = usualRows)]
    pub fn usual_rows() -> u32 {
        SHORT_ROWS
    }

    /// The digest that the usual number of rows gives natively.
    #[wasm_bindgen(js_name = expectedDigest)]
    pub fn expected_digest() -> String {
        SHORT_DIGEST.into()
    }

    pub async fn advance(&mut self, playground: &Playground) -> Result<(), JsError> {
        match &playground.context {
            Some(context) => self.0.advance(context).await?,
            None => self.0.advance(&CPU).await?,
        };
        Ok(())
    }

    pub fn rows(&self) -> u32 {
        self.0.rows
    }

    pub fn mismatches(&self) -> u32 {
        self.0.mismatches
    }

    pub fn digest(&self) -> String {
        self.0.digest()
    }
}

/// Every kernel's name and WGSL, as a JSON list of pairs.
#[wasm_bindgen]
pub fn kernels() -> Result<String, JsError> {
    Ok(serde_json::to_string(&shaders())?)
}
