// WebGPU's own calls, which the Rust backend makes through these classes.

/** Compiled off the page's thread if there is time to wait, and else when a pass needs it. */
export class Kernel {
  #descriptor: GPUComputePipelineDescriptor;
  #pipeline?: GPUComputePipeline;
  #compiling?: Promise<void>;

  constructor(
    readonly device: GPUDevice,
    label: string,
    code: string,
    layout: GPUPipelineLayout,
  ) {
    this.#descriptor = {
      label,
      layout,
      compute: { module: device.createShaderModule({ label, code }), entryPoint: "main" },
    };
  }

  get isCold(): boolean {
    return !this.#pipeline;
  }

  get pipeline(): GPUComputePipeline {
    return (this.#pipeline ??= this.device.createComputePipeline(this.#descriptor));
  }

  compile(): Promise<void> {
    return (this.#compiling ??= this.device
      .createComputePipelineAsync(this.#descriptor)
      .then((pipeline) => void (this.#pipeline = pipeline)));
  }
}

export class Gpu {
  readonly kernels: Kernel[] = [];
  /** Weak, since the backend drops a buffer that unsubmitted work may still use. */
  #buffers: WeakRef<GPUBuffer>[] = [];
  #groups: GPUBindGroupLayout[] = [];

  constructor(readonly device: GPUDevice) {}

  limit(name: Exclude<keyof GPUSupportedLimits, "__brand">): number {
    return this.device.limits[name] ?? 0;
  }

  /** A browser names only the maker. These two make most of the GPUs that stand apart. */
  get isIntegrated(): boolean {
    return !/^(nvidia|amd|)$/.test(this.device.adapterInfo?.vendor ?? "");
  }

  buffer(label: string, size: number, usage: number): GPUBuffer {
    const buffer = this.device.createBuffer({ label, size, usage });
    this.#buffers = [...this.#buffers.filter((other) => other.deref()), new WeakRef(buffer)];
    return buffer;
  }

  write(buffer: GPUBuffer, offset: number, bytes: Uint8Array<ArrayBuffer>): void {
    this.device.queue.writeBuffer(buffer, offset, bytes);
  }

  /** Makes the layout of a bind group. The first has dynamic offsets. */
  layOut(group: number, accesses: Uint8Array): void {
    const COMPUTE = 4;
    const TYPES = ["uniform", "read-only-storage", "storage"] as const;
    const entries = Array.from(accesses, (access, binding): GPUBindGroupLayoutEntry => ({
      binding,
      visibility: COMPUTE,
      buffer: { type: TYPES[access], hasDynamicOffset: !group },
    }));
    this.#groups[group] = this.device.createBindGroupLayout({ label: "tokdraw", entries });
  }

  /** `bounds` has the first byte and the end of each buffer's part. */
  group(index: number, buffers: GPUBuffer[], bounds: Float64Array): GPUBindGroup {
    const entries = buffers.map((buffer, binding) => {
      const [offset, end] = bounds.subarray(2 * binding);
      return { binding, resource: { buffer, offset, size: end - offset } };
    });
    return this.device.createBindGroup({ label: "tokdraw", layout: this.#groups[index], entries });
  }

  kernel(label: string, code: string, lastGroup: number): Kernel {
    const bindGroupLayouts = [0, 1, lastGroup].map((group) => this.#groups[group]);
    const kernel = new Kernel(this.device, label, code, this.device.createPipelineLayout({ label, bindGroupLayouts }));
    this.kernels.push(kernel);
    return kernel;
  }

  destroy(): void {
    this.#buffers.forEach((buffer) => buffer.deref()?.destroy());
  }
}

type Command = { inPass: (pass: GPUComputePassEncoder) => void } | { outside: (encoder: GPUCommandEncoder) => void };

/** Commands that wait for their encoder, so that their kernels can be compiled first. */
export class Recording {
  readonly kernels: Kernel[] = [];
  readonly maps: { buffer: GPUBuffer; size: number }[] = [];
  #commands: Command[] = [];

  bind(index: number, group: GPUBindGroup, view: Uint32Array): void {
    // The view is of WebAssembly's memory, which changes before the replay.
    const offsets = [...view];
    this.#commands.push({ inPass: (pass) => pass.setBindGroup(index, group, offsets) });
  }

  dispatch(kernel: Kernel, x: number, y: number): void {
    this.kernels.push(kernel);
    this.#commands.push({ inPass: (pass) => pass.setPipeline(kernel.pipeline) });
    this.#commands.push({ inPass: (pass) => pass.dispatchWorkgroups(x, y) });
  }

  copy(source: GPUBuffer, from: number, target: GPUBuffer, to: number, size: number): void {
    this.#commands.push({ outside: (encoder) => encoder.copyBufferToBuffer(source, from, target, to, size) });
  }

  map(buffer: GPUBuffer, size: number): void {
    this.maps.push({ buffer, size });
  }

  replay(encoder: GPUCommandEncoder): void {
    let pass: GPUComputePassEncoder | undefined;
    for (const command of this.#commands) {
      if ("inPass" in command) {
        command.inPass((pass ??= encoder.beginComputePass({ label: "tokdraw" })));
      } else {
        pass = void pass?.end();
        command.outside(encoder);
      }
    }
    pass?.end();
  }
}
