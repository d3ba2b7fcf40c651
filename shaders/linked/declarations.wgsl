struct Plan {
header:Header,
tasks:array<CountTask>
}

@group(0) @binding(0)
var<storage,read> plan:Plan;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let decay = record.program.decay;
let history = history_of(task.sequence,record,task.ids,task.first_row);
let age = id.x * THREADS + thread;
let index = end_of(history) - 1u - age;
if is_late() | (age >= min(min(decay.horizon,record.program.penalty_window),end_of(history))) | !is_counted(record,index) {
return;
}
let token = history_token(history,index);
if token < plan.header.vocab {
let at = occurrences_address(task.table,task.marks,find_entry(task.table,token));
let mass = aged_weight(decay,age);
let before = atomicAdd(&counts[at + OCCURRENCES_MASS],mass.x);
atomicAdd(&counts[at + OCCURRENCES_MASS + 1u],mass.y + u32(before + mass.x < before));
atomicMax(&counts[at + OCCURRENCES_OLDEST],age);
atomicAdd(&counts[at + OCCURRENCES_COUNT],1u);
}
}

const ID_SHIFT = 12u;

const FRACTION_BITS = 24u;

const WEIGHT_BITS = 43u;

const MANTISSA_BITS = 30u;

const EXP2_SLOPE = 45488u;

const FAR = 1073741824u;

const NONE = 4294967295u;

const THREADS = 256u;

const PAGE = 256u;

const STATE_LATEST_SERIAL = 1u;

const EXP2_TERM_0 = 122u;

const EXP2_TERM_1 = 151412u;

const EXP2_TERM_2 = 239653383u;

const EXP2_TERM_3 = 1031492221u;

const EXP2_TERM_4 = 2977063820u;

const ZERO_EXPONENT = -16777216i;

struct Real {
mantissa:u32,
exponent:i32,
negative:u32
}

struct Window {
first_row:u32,
row_count:u32,
start:u32,
stride:u32
}

struct Strided {
start:u32,
stride:u32
}

struct Header {
tasks:u32,
vocab:u32,
tiles:u32,
parts:u32,
window:Window,
tokens:Strided
}

struct Table {
bits:u32,
buckets:u32,
bucket_mask:u32,
entries:u32,
room:u32,
recent:u32,
spread_ends:u32,
matches:u32
}

struct CountTask {
flags:u32,
sequence:u32,
ids:u32,
first_row:u32,
last_row:u32,
table:Table,
version:u32,
marks:u32,
row_mark_words:u32
}

const ENTRY_TOKEN = 0u;

const ENTRY_NEXT = 1u;

const OCCURRENCES_MASS = 0u;

const OCCURRENCES_OLDEST = 2u;

const OCCURRENCES_COUNT = 3u;

const OCCURRENCES_WORDS = 4u;

struct Progress {
status:u32,
length:u32,
mu:u32,
prompt:u32,
capacity:u32
}

struct Counted {
version:u32,
length:u32,
intact:u32,
kept:u32,
removed:u32,
recent_start:u32,
entries:u32,
breaker_end:u32,
draft_breakers:vec2<u32>
}

struct Following {
stamp:u32,
position:u32
}

struct Thought {
searched:u32,
after_start:u32,
close:u32
}

struct List {
start:u32,
count:u32
}

struct Runs {
start:u32,
count:u32,
long:u32,
medium:u32
}

struct Penalties {
repetition:Real,
reciprocal:u32,
frequency:Real,
presence:u32
}

struct Decay {
rate:Real,
horizon:u32,
of_presence:u32
}

struct Program {
min_tokens:u32,
max_tokens:u32,
starting_mu:u32,
stop_tokens:List,
stop_sequences:Runs,
bad_words:Runs,
biases:List,
penalties:Penalties,
penalty_window:u32,
match_window:u32,
dry_window:u32,
penalize_prompt:u32,
spares_prompt:u32,
ngram:u32,
dry_allowed:u32,
dry_amounts:u32,
breakers:u32,
longest_match:u32,
decay:Decay,
suppressed_first:List,
forced:List,
suppressed_at:u32,
markers:Runs,
thought_ending:List,
has_closing:u32,
thought_budget:u32,
pause_tokens:List,
shortest_pattern:u32,
pattern_sizes:u32,
pattern_copies:u32,
spread_breakers:Runs,
letters:List,
last_letters:List,
longest_string:u32,
text_offsets:u32,
hidden_text:u32
}

struct SequenceRecord {
progress:Progress,
counted:Counted,
following:Following,
thought:Thought,
parsed:u32,
program:Program
}

const SEQUENCE_RECORD_WORDS = 88u;

fn load_sequence_record(at:u32) -> SequenceRecord {
return SequenceRecord(Progress(state[at + 0u],state[at + 1u],state[at + 2u],state[at + 3u],state[at + 4u]),Counted(state[at + 5u],state[at + 6u],state[at + 7u],state[at + 8u],state[at + 9u],state[at + 10u],state[at + 11u],state[at + 12u],vec2<u32>(state[at + 13u],state[at + 14u])),Following(state[at + 15u],state[at + 16u]),Thought(state[at + 17u],state[at + 18u],state[at + 19u]),state[at + 20u],Program(state[at + 21u],state[at + 22u],state[at + 23u],List(state[at + 24u],state[at + 25u]),Runs(state[at + 26u],state[at + 27u],state[at + 28u],state[at + 29u]),Runs(state[at + 30u],state[at + 31u],state[at + 32u],state[at + 33u]),List(state[at + 34u],state[at + 35u]),Penalties(Real(state[at + 36u],i32(state[at + 37u]),state[at + 38u]),state[at + 39u],Real(state[at + 40u],i32(state[at + 41u]),state[at + 42u]),state[at + 43u]),state[at + 44u],state[at + 45u],state[at + 46u],state[at + 47u],state[at + 48u],state[at + 49u],state[at + 50u],state[at + 51u],state[at + 52u],state[at + 53u],Decay(Real(state[at + 54u],i32(state[at + 55u]),state[at + 56u]),state[at + 57u],state[at + 58u]),List(state[at + 59u],state[at + 60u]),List(state[at + 61u],state[at + 62u]),state[at + 63u],Runs(state[at + 64u],state[at + 65u],state[at + 66u],state[at + 67u]),List(state[at + 68u],state[at + 69u]),state[at + 70u],state[at + 71u],List(state[at + 72u],state[at + 73u]),state[at + 74u],state[at + 75u],state[at + 76u],Runs(state[at + 77u],state[at + 78u],state[at + 79u],state[at + 80u]),List(state[at + 81u],state[at + 82u]),List(state[at + 83u],state[at + 84u]),state[at + 85u],state[at + 86u],state[at + 87u]));
}

const ROW_IDS_DRAFT = 1u;

const ROW_IDS_ANCESTORS = 6u;

const ROW_IDS_WORDS = 12u;

@group(1) @binding(0)
var<storage,read_write> state:array<u32>;

@group(1) @binding(1)
var<storage,read_write> scratch:array<u32>;

@group(1) @binding(2)
var<storage,read_write> pages:array<u32>;

struct History {
sequence:u32,
length:u32,
ids:u32,
ancestors:U64
}

fn ancestors_of(ids:u32,draw_row:u32) -> U64 {
var ancestors = U64_ZERO;
if draw_row > 0u {
let at = ids + draw_row * ROW_IDS_WORDS + ROW_IDS_ANCESTORS;
ancestors = U64(scratch[at],scratch[at + 1u]);
}
return ancestors;
}

fn history_of(sequence:u32,record:SequenceRecord,ids:u32,draw_row:u32) -> History {
return History(sequence,record.progress.length,ids,ancestors_of(ids,draw_row));
}

fn depth_of(history:History) -> u32 {
return count_bits64(history.ancestors);
}

fn end_of(history:History) -> u32 {
return history.length + depth_of(history);
}

fn page_address(sequence:u32,index:u32) -> u32 {
return state[sequence + SEQUENCE_RECORD_WORDS + index / PAGE] + index % PAGE;
}

fn stored_token(sequence:u32,index:u32) -> u32 {
return pages[page_address(sequence,index)];
}

fn draft_token(ids:u32,node:u32) -> u32 {
return scratch[ids + node * ROW_IDS_WORDS + ROW_IDS_DRAFT];
}

fn seen_draft(history:History,depth:u32) -> u32 {
return draft_token(history.ids,nth_bit64(history.ancestors,depth));
}

fn history_token(history:History,index:u32) -> u32 {
var token:u32;
if index < history.length {
token = stored_token(history.sequence,index);
}
else {
token = seen_draft(history,index - history.length);
}
return token;
}

alias U64 = vec2<u32>;

const U64_ZERO = U64(0u,0u);

fn shl64(a:U64,count:u32) -> U64 {
let n = count & 31u;
let low = a.x << n;
return select(U64(low,(a.y << n) | ((a.x >> 1u) >> (31u - n))),U64(0u,low),count >= 32u);
}

fn leading_zeros64(a:U64) -> u32 {
return countLeadingZeros(select(a.y,a.x,a.y == 0u)) + select(0u,32u,a.y == 0u);
}

fn mul32(a:u32,b:u32) -> U64 {
let low = (a & 65535u) * (b & 65535u);
let middle = (a >> 16u) * (b & 65535u) + (low >> 16u);
let other = (a & 65535u) * (b >> 16u) + (middle & 65535u);
return U64((other << 16u) | (low & 65535u),(a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u));
}

fn count_bits64(a:U64) -> u32 {
return countOneBits(a.x) + countOneBits(a.y);
}

fn pass_bits(search:vec2<u32>,word:u32,width:u32) -> vec2<u32> {
let count = countOneBits((word >> search.x) & ((1u << width) - 1u));
return select(search,vec2(search.x + width,search.y - count),count <= search.y);
}

fn nth_bit64(a:U64,before:u32) -> u32 {
let low = countOneBits(a.x);
let word = select(a.y,a.x,before < low);
let byte = pass_bits(pass_bits(vec2(0u,select(before - low,before,before < low)),word,16u),word,8u);
return pass_bits(pass_bits(pass_bits(byte,word,4u),word,2u),word,1u).x + select(32u,0u,before < low);
}

@group(0) @binding(1)
var<uniform> serial:u32;

fn is_after(one:u32,other:u32) -> bool {
return i32(one - other) > 0;
}

fn is_late() -> bool {
return is_after(state[STATE_LATEST_SERIAL],serial);
}

@group(2) @binding(1)
var<storage,read_write> counts:array<atomic<u32>>;

const TOKEN_BITS = 4294967295u >> ID_SHIFT;

fn bucket_of(table:Table,token:u32) -> u32 {
return table.buckets + (((token * GOLDEN_RATIO) >> ID_SHIFT) & table.bucket_mask);
}

fn entry_address(table:Table,index:u32,field:u32) -> u32 {
return table.entries + field * table.room + index;
}

fn find_entry(table:Table,token:u32) -> u32 {
var index = atomicLoad(&counts[bucket_of(table,token)]);
var is_found = false;
while (!is_found) {
let holder = atomicLoad(&counts[entry_address(table,index,ENTRY_TOKEN)]) & TOKEN_BITS;
let next = atomicLoad(&counts[entry_address(table,index,ENTRY_NEXT)]);
is_found = (holder == token) | (next == NONE);
index = select(next,index,is_found);
}
return index;
}

fn occurrences_address(table:Table,marks:u32,index:u32) -> u32 {
return marks + table.room + index * OCCURRENCES_WORDS;
}

fn is_counted(record:SequenceRecord,index:u32) -> bool {
return (index >= record.progress.prompt) | (record.program.penalize_prompt != 0u);
}

const GOLDEN_RATIO = 2654435761u;

fn aged_weight(decay:Decay,age:u32) -> U64 {
return weight(min(real_to_fixed(real_mul(decay.rate,real_count(age)),i32(FRACTION_BITS)),FAR));
}

fn step_of(bits:u32) -> u32 {
return ((0u - bits) >> 16u) & 255u;
}

fn power_of(coarse:u32) -> u32 {
var sum = (EXP2_TERM_0 * coarse + EXP2_TERM_1) * coarse + EXP2_TERM_2;
sum = (sum >> 8u) * coarse + EXP2_TERM_3;
sum = (sum >> 8u) * coarse + EXP2_TERM_4;
return (1u << MANTISSA_BITS) + (((sum >> 8u) * coarse) >> 2u);
}

fn parts_from(power:u32,bits:u32) -> vec2<u32> {
let rise = ((power >> 15u) * ((((0u - bits) & 65535u) * EXP2_SLOPE) >> 16u)) >> 9u;
return vec2(power + rise,(bits + ((1u << FRACTION_BITS) - 1u)) >> FRACTION_BITS);
}

fn exp2_parts(bits:u32) -> vec2<u32> {
return parts_from(power_of(step_of(bits)),bits);
}

fn weight_of(parts:vec2<u32>) -> U64 {
let left = i32(WEIGHT_BITS - MANTISSA_BITS) - i32(parts.y);
return U64((parts.x << u32(max(left,0))) >> u32(clamp(-left,0,31)),parts.x >> u32(min(32 - left,31)));
}

fn weight(bits:u32) -> U64 {
return weight_of(exp2_parts(bits));
}

fn real_new(value:U64,exponent:i32) -> Real {
let zeros = leading_zeros64(value);
let aligned = shl64(value,zeros & 63u);
let moved = select(exponent + 32 - i32(zeros),ZERO_EXPONENT,zeros == 64u);
return Real(aligned.y | u32(aligned.x != 0u),moved,0u);
}

fn real_from_word(value:u32,exponent:i32) -> Real {
let zeros = countLeadingZeros(value);
return Real(value << (zeros & 31u),select(exponent - i32(zeros),ZERO_EXPONENT,value == 0u),0u);
}

fn real_count(count:u32) -> Real {
return real_from_word(count,0);
}

fn real_signed(a:Real,negative:bool) -> Real {
return Real(a.mantissa,a.exponent,u32(negative & (a.mantissa != 0u)));
}

fn real_to_fixed(a:Real,bits:i32) -> u32 {
let shift = a.exponent + bits;
return select(select(0u,a.mantissa >> (u32(-shift) & 31u),shift > -32),4294967295u,shift > 0);
}

fn real_mul(a:Real,b:Real) -> Real {
return real_signed(real_new(mul32(a.mantissa,b.mantissa),a.exponent + b.exponent),a.negative != b.negative);
}

struct Plan {
header:Header,
tasks:array<ApplyTask>
}

@group(1) @binding(0)
var<storage,read_write> atomic_state:array<atomic<u32>>;

@group(1) @binding(2)
var<storage,read_write> atomic_pages:array<atomic<u32>>;

fn read_word(address:u32) -> u32 {
return atomicLoad(&atomic_state[address]);
}

fn write_word(address:u32,word:u32) {
atomicExchange(&atomic_state[address],word);
}

fn token_address(sequence:u32,index:u32) -> u32 {
return read_word(sequence + SEQUENCE_RECORD_WORDS + index / PAGE) + index % PAGE;
}

fn append(sequence:u32,data:u32,count:u32,begins_turn:bool,thread:u32) {
let start = read_word(sequence + PROGRESS_LENGTH);
let takes = begins_turn | (read_word(sequence + PROGRESS_STATUS) == STATUS_RUNNING);
let fits = start + count <= read_word(sequence + PROGRESS_CAPACITY);
let mu = read_word(sequence + PROGRESS_MU);
for (var index = thread; takes & fits & (index < count); index += THREADS) {
let address = token_address(sequence,start + index);
atomicExchange(&atomic_pages[address],source[data + index]);
atomicExchange(&atomic_pages[address + PAGE],mu);
}
storageBarrier();
if takes & (thread == 0u) {
write_word(sequence + PROGRESS_LENGTH,select(start,start + count,fits));
write_word(sequence + PROGRESS_STATUS,select(STATUS_HISTORY_FULL,STATUS_RUNNING,fits));
if begins_turn {
write_word(sequence + PROGRESS_PROMPT,start + count);
write_word(sequence + PROGRESS_MU,MU_UNSET);
}
}
}

fn rewind(sequence:u32,position:u32) {
let length = read_word(sequence + PROGRESS_LENGTH);
let kept = read_word(sequence + PROGRESS_PROMPT) + position;
let is_of_last_token = any(vec3(read_word(sequence + PROGRESS_STATUS)) == vec3(STATUS_STOP,STATUS_REPETITION,STATUS_PAUSED));
if (kept < length) | ((kept == length) & !is_of_last_token) {
var mu = MU_UNSET;
if position > 0u {
mu = atomicLoad(&atomic_pages[token_address(sequence,kept - 1u) + PAGE]);
}
write_word(sequence + PROGRESS_LENGTH,kept);
write_word(sequence + PROGRESS_STATUS,STATUS_RUNNING);
write_word(sequence + PROGRESS_MU,mu);
atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_COUNTED + COUNTED_INTACT],kept);
atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_THOUGHT + THOUGHT_SEARCHED],kept);
atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_PARSED],kept);
atomicMin(&atomic_state[sequence + SEQUENCE_RECORD_FOLLOWING + FOLLOWING_POSITION],position);
}
}

fn fill_history(sequence:u32,length:u32,data:u32,count:u32,thread:u32) {
let prompt = read_word(sequence + PROGRESS_PROMPT);
for (var word = thread; word < count; word += THREADS) {
let is_mu = word >= length;
let address = token_address(sequence,select(word,word - length + prompt,is_mu));
atomicExchange(&atomic_pages[address + select(0u,PAGE,is_mu)],source[data + word]);
}
}

fn fork(child:u32,parent:u32,first:u32,thread:u32) {
if thread < PROGRESS_CAPACITY {
write_word(child + thread,read_word(parent + thread));
}
let length = read_word(parent + PROGRESS_LENGTH);
for (var index = first + thread; index < length; index += THREADS) {
let original = token_address(parent,index);
let copy = token_address(child,index);
atomicExchange(&atomic_pages[copy],atomicLoad(&atomic_pages[original]));
atomicExchange(&atomic_pages[copy + PAGE],atomicLoad(&atomic_pages[original + PAGE]));
}
}

fn run_command(command:Command,data:u32,thread:u32) {
let sequence = command.address;
if command.kind == COMMAND_WRITE {
for (var word = thread; word < command.count; word += THREADS) {
write_word(command.address + word,source[data + word]);
}
}
else if command.kind == COMMAND_HISTORY {
fill_history(sequence,command.argument,data,command.count,thread);
}
else if command.kind <= COMMAND_NEXT_TURN {
append(sequence,data,command.count,command.kind == COMMAND_NEXT_TURN,thread);
}
else if command.kind == COMMAND_FORK {
fork(sequence,command.argument,command.count,thread);
}
else if command.kind == COMMAND_COPY {
for (var word = thread; word < command.count; word += THREADS) {
write_word(command.address + word,read_word(command.argument + word));
}
}
else if command.kind == COMMAND_RESUME {
if (thread == 0u) & (read_word(sequence + PROGRESS_STATUS) == STATUS_PAUSED) {
write_word(sequence + PROGRESS_STATUS,STATUS_RUNNING);
}
}
else if thread == 0u {
rewind(sequence,command.argument);
}
storageBarrier();
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[0];
let done = agreed_word(read_word(STATE_CURSOR) - task.start,thread);
for (var word = done; word < task.length; word += COMMAND_WORDS) {
let at = task.first_word + word;
let command = Command(source[at + COMMAND_KIND],source[at + COMMAND_ADDRESS],source[at + COMMAND_ARGUMENT],source[at + COMMAND_COUNT]);
run_command(command,at + COMMAND_WORDS,thread);
word += select(0u,command.count,command.kind <= COMMAND_NEXT_TURN);
}
if thread == 0u {
if done < task.length {
write_word(STATE_CURSOR,task.start + task.length);
}
if is_after(serial,read_word(STATE_LATEST_SERIAL)) {
write_word(STATE_LATEST_SERIAL,serial);
}
}
}

const MU_UNSET = 0u;

const STATE_CURSOR = 0u;

const COMMAND_WRITE = 0u;

const COMMAND_HISTORY = 1u;

const COMMAND_NEXT_TURN = 3u;

const COMMAND_FORK = 5u;

const COMMAND_RESUME = 6u;

const COMMAND_COPY = 7u;

const STATUS_RUNNING = 0u;

const STATUS_STOP = 1u;

const STATUS_HISTORY_FULL = 5u;

const STATUS_REPETITION = 9u;

const STATUS_PAUSED = 10u;

struct ApplyTask {
first_word:u32,
length:u32,
start:u32
}

struct Command {
kind:u32,
address:u32,
argument:u32,
count:u32
}

const COMMAND_KIND = 0u;

const COMMAND_ADDRESS = 1u;

const COMMAND_ARGUMENT = 2u;

const COMMAND_COUNT = 3u;

const COMMAND_WORDS = 4u;

const PROGRESS_STATUS = 0u;

const PROGRESS_LENGTH = 1u;

const PROGRESS_MU = 2u;

const PROGRESS_PROMPT = 3u;

const PROGRESS_CAPACITY = 4u;

const COUNTED_INTACT = 2u;

const FOLLOWING_POSITION = 1u;

const THOUGHT_SEARCHED = 0u;

const SEQUENCE_RECORD_COUNTED = 5u;

const SEQUENCE_RECORD_FOLLOWING = 15u;

const SEQUENCE_RECORD_THOUGHT = 17u;

const SEQUENCE_RECORD_PARSED = 20u;

var<workgroup> word_slots:array<array<u32,4>,THREADS / 4u>;

fn set_word(word:u32,thread:u32) {
word_slots[thread / 4u][thread % 4u] = word;
}

fn agreed_word(word:u32,thread:u32) -> u32 {
set_word(word,thread);
return workgroupUniformLoad(&word_slots[0][0]);
}

@group(2) @binding(0)
var<storage,read> source:array<u32>;

var<workgroup> differences:array<atomic<u32>,THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let words = record.program.bad_words;
let history = history_of(task.sequence,record,task.ids,task.first_row);
atomicExchange(&differences[thread],0u);
var piece:Piece;
if !is_late() & (id.x * THREADS + thread < piece_count(words)) {
piece = compare_piece(history,0u,words,id.x * THREADS + thread);
}
workgroupBarrier();
if piece.differs {
atomicOr(&differences[piece.run % THREADS],1u);
}
workgroupBarrier();
if piece.is_first & (atomicLoad(&differences[piece.run % THREADS]) == 0u) {
mark_token(task,plan.header.vocab,task.first_row,last_of_run(words,piece.run),BANNED);
}
}

const MEDIUM_RUN_PIECES = 16u;

const BANNED = 4294967295u;

fn stored_quad(sequence:u32,indices:vec4<u32>) -> vec4<u32> {
return vec4(stored_token(sequence,indices.x),stored_token(sequence,indices.y),stored_token(sequence,indices.z),stored_token(sequence,indices.w));
}

fn history_quad(history:History,indices:vec4<u32>) -> vec4<u32> {
var tokens = stored_quad(history.sequence,min(indices,vec4(max(history.length,1u) - 1u)));
if max4(indices) >= history.length {
for (var lane = 0u; lane < 4u; lane++) {
let index = component(indices,lane);
tokens = vec4(tokens.yzw,select(seen_draft(history,max(index,history.length) - history.length),tokens.x,index < history.length));
}
}
return tokens;
}

struct Piece {
run:u32,
is_first:bool,
differs:bool
}

fn piece_count(runs:Runs) -> u32 {
return runs.count + runs.long * (THREADS - 1u) + runs.medium * (MEDIUM_RUN_PIECES - 1u);
}

fn last_of_run(runs:Runs,run:u32) -> u32 {
return state[runs.start + state[runs.start + run + 1u] - 1u];
}

fn compare_piece(history:History,start:u32,runs:Runs,piece:u32) -> Piece {
let first_medium = runs.long * THREADS;
let first_short = first_medium + runs.medium * MEDIUM_RUN_PIECES;
var run = runs.long + runs.medium + piece - first_short;
var pieces = 1u;
if piece < first_medium {
run = piece / THREADS;
pieces = THREADS;
}
else if piece < first_short {
run = runs.long + (piece - first_medium) / MEDIUM_RUN_PIECES;
pieces = MEDIUM_RUN_PIECES;
}
let last = runs.start + state[runs.start + run + 1u] - 1u;
let length = last - runs.start - state[runs.start + run];
let end = end_of(history);
let own = piece & (pieces - 1u);
var matches = length <= end - start;
for (var done = 4u * own; matches & (done < length); done += 4u * pieces) {
let back = min(vec4(done + 1u) + LANES,vec4(length));
let at = last - back;
matches = all(history_quad(history,end - back) == vec4(state[at.x],state[at.y],state[at.z],state[at.w]));
}
return Piece(run,own == 0u,!matches);
}

const LANES = vec4(0u,1u,2u,3u);

fn max4(values:vec4<u32>) -> u32 {
return max(max(values.x,values.y),max(values.z,values.w));
}

fn component(values:vec4<u32>,index:u32) -> u32 {
let pair = select(values.xy,values.zw,(index & 2u) != 0u);
return select(pair.x,pair.y,(index & 1u) != 0u);
}

fn mark_token(task:CountTask,vocab:u32,draw_row:u32,token:u32,mark:u32) {
if token < vocab {
atomicMax(&counts[task.marks + (draw_row - task.first_row) * task.row_mark_words + find_entry(task.table,token)],mark);
}
}

fn text_at(program:Program,history:History,index:u32) -> vec2<u32> {
let token = history_token(history,index);
return select(vec2(0u),text_unless(program,min(token,plan.header.vocab - 1u),0u),token < plan.header.vocab);
}

fn starts_with(text:vec2<u32>,bytes:List) -> bool {
var matches = bytes.count <= text.y - text.x;
for (var at = 0u; matches & (at < bytes.count); at++) {
matches = text_byte(text.x + at) == state[bytes.start + at];
}
return matches;
}

fn follows(program:Program,history:History,index:u32,bytes:List) -> bool {
var left = bytes.count;
var matches = true;
for (var back = 1u; matches & (left > 0u) & (back <= min(index,SPREAD_BREAKER_BYTES)); back++) {
let text = text_at(program,history,index - back);
let count = min(text.y - text.x,left);
left -= count;
matches = starts_with(vec2(text.y - count,text.y),List(bytes.start + left,count));
}
return matches & (left == 0u);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let program = record.program;
if is_late() | (id.x >= program.spread_breakers.count) {
return;
}
let history = history_of(task.sequence,record,task.ids,task.first_row);
let string = run_tokens(program.spread_breakers,id.x);
for (var back = thread; back < min(end_of(history),program.longest_match); back += THREADS) {
let index = end_of(history) - 1u - back;
let text = text_at(program,history,index);
for (var split = 1u; split < string.count; split++) {
if starts_with(text,List(string.start + split,string.count - split)) {
if follows(program,history,index,List(string.start,split)) {
atomicMax(&counts[task.table.spread_ends + task.first_row],index + 1u);
}
}
}
}
}

const TEXT_IS_SPECIAL = 2147483648u;

const SPREAD_BREAKER_BYTES = 40u;

fn run_tokens(runs:Runs,run:u32) -> List {
let offset = state[runs.start + run];
return List(runs.start + offset,state[runs.start + run + 1u] - offset);
}

fn text_unless(program:Program,token:u32,hidden:u32) -> vec2<u32> {
let at = program.text_offsets + token;
let text = vec2(state[at],state[at + 1u]);
return select(text,text.yy,(text.x & hidden) != 0u) & vec2(~TEXT_IS_SPECIAL);
}

fn text_byte(at:u32) -> u32 {
return (state[at / 4u] >> (at % 4u * 8u)) & 255u;
}

struct Plan {
header:Header,
tasks:array<CommitTask>
}

const MOST_ROWS = MOST_DRAFTS + 1u;

var<workgroup> continuations:array<u32,MOST_ROWS>;

var<workgroup> next_rows:array<atomic<u32>,MOST_ROWS>;

var<workgroup> guessed:array<atomic<u32>,2>;

fn path_address(task:CommitTask,word:u32) -> u32 {
return task.ids + word * ROW_IDS_WORDS + ROW_IDS_PATH;
}

fn unchanged(task:CommitTask,record:SequenceRecord,stays:bool,thread:u32) -> RowResult {
let progress = record.progress;
var held = 0u;
if has(task.flags,FLAG_STOP_STRINGS) {
if agreed(stays & ((progress.status == STATUS_RUNNING) | (progress.status == STATUS_PAUSED)),thread) {
let history = History(task.sequence,progress.length,0u,U64_ZERO);
let tokens = progress.length - answer_start(find_thought(record,history,thread),record);
held = workgroup_max(find_begun_letters(history,record.program,min(tokens,STRING_BYTES),thread),thread);
}
}
let position = select(progress.length - progress.prompt,0u,has(task.flags,FLAG_BARE));
return RowResult(0u,held << STATUS_BYTES_SHIFT,progress.mu,position);
}

fn give_nothing(task:CommitTask,standing:RowResult,late:bool,thread:u32) {
for (var row = thread; !late & (row < task.rows); row += THREADS) {
var outcome = standing;
outcome.status |= select(STATUS_SKIPPED,STATUS_REFUSED,row == 0u);
give_token(plan.header.tokens,task.step_row + row,outcome);
store_row_result(task.outcome + row * ROW_RESULT_WORDS,outcome);
scratch[path_address(task,row)] = select(NONE,0u,row == 0u);
}
if thread == 0u {
scratch[task.last_token] = 0u;
note_step(late);
}
}

fn is_reached(outcome:RowResult,ancestors:U64,guess:u32,parent:u32,thread:u32) -> bool {
if thread < MOST_ROWS {
let goes_on = has_drawn(outcome) & ((outcome.status & STATUS_CODE_BITS) == STATUS_RUNNING);
continuations[thread] = select(NONE,outcome.value,goes_on);
atomicExchange(&next_rows[thread],NONE);
}
if thread < 2u {
atomicExchange(&guessed[thread],0u);
}
workgroupBarrier();
if (guess != NONE) & (continuations[parent] == guess) {
atomicMin(&next_rows[parent],thread);
}
workgroupBarrier();
if atomicLoad(&next_rows[parent]) == thread {
atomicOr(&guessed[(thread - 1u) / 32u],1u << ((thread - 1u) % 32u));
}
workgroupBarrier();
return all((ancestors & ~U64(atomicLoad(&guessed[0]),atomicLoad(&guessed[1]))) == U64_ZERO);
}

fn give_path(task:CommitTask,depth:u32,thread:u32) {
let length = workgroup_max(depth,thread);
if depth > 0u {
scratch[path_address(task,depth)] = thread - 1u;
}
if (thread == 0u) | ((thread > length) & (thread < task.rows)) {
scratch[path_address(task,thread)] = select(NONE,length,thread == 0u);
}
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let late = is_late();
let record = load_sequence_record(task.sequence);
let row = min(thread,task.rows - 1u);
let address = task.outcome + row * ROW_RESULT_WORDS;
var outcome = load_row_result(address);
let ids = load_row_ids(task.ids + row * ROW_IDS_WORDS);
let node = load_row_ids(task.ids + (max(row,1u) - 1u) * ROW_IDS_WORDS);
let ancestors = select(U64_ZERO,ids.ancestors,row > 0u);
let parent = select(0u,node.parent + 1u,row > 0u);
let depth = count_bits64(ancestors);
let is_bare = has(task.flags,FLAG_BARE);
let has_ended = !is_bare & (record.progress.status != STATUS_RUNNING);
let is_invalid = has(task.flags,FLAG_VALIDATED) & !has_ended & (ids.is_invalid != 0u);
let stays = is_invalid | has(task.flags,FLAG_PROPOSES | FLAG_REFUSED);
let standing = unchanged(task,record,stays,thread);
if has(task.flags,FLAG_REFUSED) {
give_nothing(task,standing,late,thread);
return;
}
if stays {
outcome = standing;
outcome.status |= select(record.progress.status,STATUS_INVALID_ID,is_invalid);
}
else if !is_bare {
var mu = record.progress.mu;
let draws = has_drawn(outcome) & (obstacle(record,depth) == STATUS_RUNNING);
if has(task.flags,FLAG_MIROSTAT) & (draws | (row > 0u)) {
mu = scratch[task.outcome + select(parent,row,draws) * ROW_RESULT_WORDS + ROW_RESULT_MU];
}
outcome.mu = mu;
outcome = settled(record,depth,outcome);
}
let guess = select(NONE,node.draft,(row > 0u) & (row == thread) & (ids.is_padded == 0u));
let is_output = is_reached(outcome,ancestors,guess,parent,thread) & (row == thread);
if has(task.flags,FLAG_PATHS) {
give_path(task,select(0u,depth,is_output & has_drawn(outcome)),thread);
}
storageBarrier();
if late | (thread >= task.rows) {
return;
}
if !is_output {
outcome = RowResult(0u,STATUS_SKIPPED,0u,0u);
}
record_token(task.sequence,record,outcome);
if is_output & (atomicLoad(&next_rows[row]) == NONE) {
if !is_bare & !stays {
record_progress(task.sequence,record,outcome);
}
let newest = select(select(NONE,node.draft,row > 0u),outcome.value,has_drawn(outcome));
scratch[task.last_token] = select(newest,0u,newest == NONE);
give_slot(task.slot,task.sequence,record,newest,outcome.position,plan.header.vocab);
}
if has(task.flags,FLAG_THINKS) & (row == 0u) {
store_thought(task.sequence + SEQUENCE_RECORD_THOUGHT,ids.thought);
}
give_token(plan.header.tokens,task.step_row + row,outcome);
outcome.mu = current_mu(record,outcome.mu);
store_row_result(address,outcome);
}

const STATUS_CODE_BITS = 255u;

const STATUS_DREW_BIT = 256u;

const MOST_DRAFTS = 64u;

const STRING_BYTES = 256u;

const LETTER_IS_LAST = 256u;

const LETTER_NUMBER_SHIFT = 9u;

const LOOKBACK_HELD = 64u;

const SCRATCH_RECEIPT = 0u;

const STATUS_MEETS_SHIFT = 11u;

const MEETS_PAUSE = 1u;

const MEETS_REPETITION = 2u;

const MEETS_STOP = 3u;

const STATUS_BYTES_SHIFT = 14u;

const OUTPUT_SHIFT = 30u;

const STATUS_LENGTH = 2u;

const STATUS_INVALID_ID = 6u;

const STATUS_SKIPPED = 7u;

const STATUS_REFUSED = 8u;

const FLAG_BARE = 1u;

const FLAG_VALIDATED = 2u;

const FLAG_MIROSTAT = 32u;

const FLAG_REFUSED = 131072u;

const FLAG_STOP_STRINGS = 262144u;

const FLAG_PROPOSES = 2097152u;

const FLAG_PATHS = 4194304u;

const FLAG_THINKS = 33554432u;

struct Slot {
token:u32,
position:u32
}

struct CommitTask {
flags:u32,
sequence:u32,
step_row:u32,
ids:u32,
outcome:u32,
rows:u32,
last_token:u32,
slot:Slot
}

fn store_thought(at:u32,value:Thought) {
state[at + 0u] = value.searched;
state[at + 1u] = value.after_start;
state[at + 2u] = value.close;
}

struct RowIds {
row:u32,
draft:u32,
parent:u32,
scored:u32,
is_invalid:u32,
is_padded:u32,
ancestors:vec2<u32>,
path:u32,
thought:Thought
}

const ROW_IDS_PATH = 8u;

fn load_row_ids(at:u32) -> RowIds {
return RowIds(scratch[at + 0u],scratch[at + 1u],scratch[at + 2u],scratch[at + 3u],scratch[at + 4u],scratch[at + 5u],vec2<u32>(scratch[at + 6u],scratch[at + 7u]),scratch[at + 8u],Thought(scratch[at + 9u],scratch[at + 10u],scratch[at + 11u]));
}

struct RowResult {
value:u32,
status:u32,
mu:u32,
position:u32
}

const ROW_RESULT_MU = 2u;

const ROW_RESULT_WORDS = 4u;

fn load_row_result(at:u32) -> RowResult {
return RowResult(scratch[at + 0u],scratch[at + 1u],scratch[at + 2u],scratch[at + 3u]);
}

fn store_row_result(at:u32,value:RowResult) {
scratch[at + 0u] = value.value;
scratch[at + 1u] = value.status;
scratch[at + 2u] = value.mu;
scratch[at + 3u] = value.position;
}

fn note_run(late:bool) {
if !late {
state[STATE_LATEST_SERIAL] = serial;
}
}

fn note_step(late:bool) {
scratch[SCRATCH_RECEIPT] = serial + u32(late);
note_run(late);
}

@group(2) @binding(1)
var<storage,read_write> destination:array<u32>;

const ALL_BITS = 4294967295u;

fn has(flags:u32,flag:u32) -> bool {
return (flags & flag) != 0u;
}

fn low_bits(count:u32) -> u32 {
return select(ALL_BITS,(1u << (count % 32u)) - 1u,count < 32u);
}

const CELLS = 3u;

var<workgroup> cells:array<atomic<u32>,4u * CELLS>;

fn agreed(condition:bool,thread:u32) -> bool {
return agreed_word(u32(condition),thread) != 0u;
}

fn share_word(word:u32,thread:u32) {
workgroupBarrier();
set_word(word,thread);
workgroupBarrier();
}

fn shared_word(thread:u32) -> u32 {
return word_slots[thread / 4u][thread % 4u];
}

fn zero_cells(thread:u32) {
if thread < 4u * CELLS {
atomicExchange(&cells[thread],0u);
}
}

fn clear_cells(thread:u32) {
workgroupBarrier();
zero_cells(thread);
workgroupBarrier();
}

fn raise_cell(cell:u32,value:u32) {
if value != 0u {
atomicMax(&cells[cell],value);
}
}

fn workgroup_max(value:u32,thread:u32) -> u32 {
clear_cells(thread);
return max_in_zeroed_cells(value);
}

fn max_in_zeroed_cells(value:u32) -> u32 {
raise_cell(0u,value);
workgroupBarrier();
return atomicLoad(&cells[0]);
}

fn obstacle(record:SequenceRecord,depth:u32) -> u32 {
let progress = record.progress;
let full = select(STATUS_RUNNING,STATUS_HISTORY_FULL,progress.length + depth >= progress.capacity);
let spent = select(full,STATUS_LENGTH,progress.length + depth - progress.prompt >= record.program.max_tokens);
return select(progress.status,spent,progress.status == STATUS_RUNNING);
}

fn current_mu(record:SequenceRecord,stored:u32) -> u32 {
return select(stored,record.program.starting_mu,stored == MU_UNSET);
}

fn ends_with(history:History,start:u32,end:u32,tokens:List) -> bool {
var matches = tokens.count <= end - start;
for (var done = 0u; matches & (done < tokens.count); done += 4u) {
let back = min(vec4(done + 1u) + LANES,vec4(tokens.count));
let at = tokens.start + tokens.count - back;
matches = all(history_quad(history,end - back) == vec4(state[at.x],state[at.y],state[at.z],state[at.w]));
}
return matches;
}

fn next_input(sequence:u32,length:u32,vocab:u32) -> u32 {
let token = stored_token(sequence,max(length,1u) - 1u);
return select(0u,token,(length > 0u) & (token < vocab));
}

const START = 0u;

const END = 1u;

fn is_open(thought:Thought) -> bool {
return (thought.after_start != 0u) & (thought.close == 0u);
}

fn answer_start(thought:Thought,record:SequenceRecord) -> u32 {
return select(max(thought.close / 2u - thought.close % 2u,record.progress.prompt),thought.searched,is_open(thought));
}

fn is_listed(sorted:List,token:u32) -> bool {
var first = sorted.start;
for (var count = sorted.count; count > 1u; count -= count / 2u) {
first += select(0u,count / 2u,state[first + count / 2u] <= token);
}
return (sorted.count != 0u) & (state[first] == token);
}

fn close_at(record:SequenceRecord,history:History,start:u32,end:u32) -> u32 {
let markers = record.program.markers;
var close = NONE;
for (var marker = END; marker < markers.count; marker++) {
if ends_with(history,start,end,run_tokens(markers,marker)) {
close = min(close,2u * end + u32(marker != END));
}
}
if end <= record.progress.prompt {
close = select(close,2u * end,is_listed(record.program.stop_tokens,history_token(history,end - 1u)));
}
return close;
}

fn find_thought(record:SequenceRecord,history:History,thread:u32) -> Thought {
var known = record.thought;
if known.after_start > known.searched {
known = Thought();
}
let last = select(end_of(history),0u,record.program.markers.count == 0u);
var start = 0u;
for (var end = known.searched + 1u + thread; end <= last; end += THREADS) {
start = select(start,end,ends_with(history,0u,end,run_tokens(record.program.markers,START)));
}
start = max(workgroup_max(start,thread),known.after_start);
let is_closed = (start == known.after_start) & (known.close != 0u) & (known.close / 2u <= known.searched);
var close = NONE;
for (var end = max(known.searched,start) + 1u + thread; (start != 0u) & !is_closed & (close == NONE) & (end <= last); end += THREADS) {
close = close_at(record,history,start,end);
}
close = ~workgroup_max(~close,thread);
return Thought(end_of(history),start,select(select(close,0u,close == NONE),known.close,is_closed));
}

var<workgroup> text_end:array<atomic<u32>,STRING_BYTES / 4u>;

const GROUP = 16u;

var<workgroup> group_lengths:array<atomic<u32>,THREADS / GROUP>;

var<workgroup> findings:array<atomic<u32>,LOOKBACK_HELD + 1u>;

const NO_BYTE = 255u;

fn byte_from_end(program:Program,after:u32) -> u32 {
var left = after;
var index = 0u;
var goes_on = true;
while (goes_on & (index < THREADS)) {
let length = atomicLoad(&group_lengths[index / GROUP]);
goes_on = left >= length;
left -= select(0u,length,goes_on);
index += select(0u,GROUP,goes_on);
}
var token = 0u;
for (goes_on = index < THREADS; goes_on; index++) {
token = shared_word(index);
goes_on = left >= (token & low_bits(ID_SHIFT));
left -= select(0u,token & low_bits(ID_SHIFT),goes_on);
}
var byte = NO_BYTE;
if token != 0u {
byte = text_byte(text_of(program,token >> ID_SHIFT).y - 1u - left);
}
return byte;
}

fn is_begun(program:Program,letter:u32,number:u32) -> bool {
var matches = true;
for (var done = 0u; matches & (done < number); done += 16u) {
let word = min(done / 4u + LANES,vec4((number - 1u) / 4u));
let at = program.letters.start + letter - 4u * word;
let text = vec4(atomicLoad(&text_end[word.x]),atomicLoad(&text_end[word.y]),atomicLoad(&text_end[word.z]),atomicLoad(&text_end[word.w]));
let unused_bits = 32u - 8u * min(number - 4u * word,vec4(4u));
matches = all(((vec4(state[at.x],state[at.y],state[at.z],state[at.w]) ^ text) >> unused_bits) == vec4(0u));
}
return matches;
}

fn find_begun_letters(history:History,program:Program,tokens:u32,thread:u32) -> u32 {
let end = end_of(history);
var own = 0u;
if thread < tokens {
let token = history_token(history,end - 1u - thread);
let text = text_of(program,token);
own = (token << ID_SHIFT) | (text.y - text.x);
}
if thread < STRING_BYTES / 4u {
atomicExchange(&text_end[thread],0u);
}
if thread < THREADS / GROUP {
atomicExchange(&group_lengths[thread],0u);
}
share_word(own,thread);
atomicAdd(&group_lengths[thread / GROUP],own & low_bits(ID_SHIFT));
workgroupBarrier();
if thread < program.longest_string {
atomicOr(&text_end[thread / 4u],byte_from_end(program,thread) << (24u - thread % 4u * 8u));
}
workgroupBarrier();
var longest = 0u;
for (var letter = thread; letter < program.letters.count; letter += THREADS) {
let facts = facts_of_letter(program,letter);
let number = letter_number(facts);
if !has(facts,LETTER_IS_LAST) & is_begun(program,letter,number) {
atomicOr(&findings[letter / 32u],1u << (letter % 32u));
longest = max(longest,number);
}
}
return longest;
}

fn text_of(program:Program,token:u32) -> vec2<u32> {
return text_unless(program,token,program.hidden_text);
}

fn facts_of_letter(program:Program,letter:u32) -> u32 {
return state[program.letters.start + program.letters.count + letter];
}

fn letter_number(facts:u32) -> u32 {
return facts >> LETTER_NUMBER_SHIFT;
}

fn has_drawn(outcome:RowResult) -> bool {
return has(outcome.status,STATUS_DREW_BIT);
}

fn settled(record:SequenceRecord,depth:u32,drawn:RowResult) -> RowResult {
let blocked = obstacle(record,depth);
var outcome = RowResult(0u,blocked,drawn.mu,record.progress.length + depth - record.progress.prompt);
if blocked == STATUS_RUNNING {
outcome.value = drawn.value;
outcome.status = drawn.status;
}
else if blocked == STATUS_PAUSED {
outcome.status |= drawn.status & ~low_bits(STATUS_BYTES_SHIFT);
}
if has_drawn(outcome) {
outcome.position++;
let meets = (outcome.status >> STATUS_MEETS_SHIFT) & MEETS_STOP;
var code = select(select(STATUS_RUNNING,STATUS_PAUSED,meets == MEETS_PAUSE),STATUS_REPETITION,meets == MEETS_REPETITION);
code = select(code,STATUS_LENGTH,outcome.position >= record.program.max_tokens);
outcome.status |= select(code,STATUS_STOP,meets == MEETS_STOP);
}
return outcome;
}

fn token_of(outcome:RowResult) -> u32 {
return select(0u,outcome.value,has_drawn(outcome));
}

fn record_token(sequence:u32,record:SequenceRecord,outcome:RowResult) {
if has_drawn(outcome) {
let address = page_address(sequence,record.progress.prompt + outcome.position - 1u);
pages[address] = outcome.value;
pages[address + PAGE] = outcome.mu;
}
}

fn record_progress(sequence:u32,record:SequenceRecord,outcome:RowResult) {
state[sequence + PROGRESS_STATUS] = outcome.status & STATUS_CODE_BITS;
state[sequence + PROGRESS_LENGTH] = record.progress.prompt + outcome.position;
state[sequence + PROGRESS_MU] = outcome.mu;
}

fn give_token(tokens:Strided,step_row:u32,outcome:RowResult) {
if tokens.start != NONE {
destination[tokens.start + step_row * tokens.stride] = token_of(outcome);
}
}

@group(2) @binding(2)
var<storage,read_write> second_output:array<u32>;

@group(2) @binding(3)
var<storage,read_write> third_output:array<u32>;

fn give_word(address:u32,word:u32) {
let output = address >> OUTPUT_SHIFT;
let index = address & low_bits(OUTPUT_SHIFT);
if output == 0u {
destination[index] = word;
}
else if output == 1u {
second_output[index] = word;
}
else if output == 2u {
third_output[index] = word;
}
}

fn give_slot(slot:Slot,sequence:u32,record:SequenceRecord,newest:u32,position:u32,vocab:u32) {
if (slot.token & slot.position) != NONE {
var token = newest;
if token == NONE {
token = next_input(sequence,record.progress.length,vocab);
}
give_word(slot.token,token);
give_word(slot.position,position);
}
}

struct Plan {
header:Header,
tasks:array<CopyTask>
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let index = id.x * THREADS + thread;
if is_late() | (index >= task.count) {
return;
}
let inner = task.inner.start + index * task.inner.stride;
let outer = task.outer.start + index * task.outer.stride;
if task.direction == COPY_EXPORT {
destination[outer] = scratch[inner];
}
else if task.direction == COPY_IMPORT {
scratch[inner] = source[outer];
}
else if task.direction == COPY_FETCH {
destination[inner] = source[outer];
}
else if task.direction == COPY_IF_DRAWN {
let status = scratch[task.results + index * ROW_RESULT_WORDS + ROW_RESULT_STATUS];
destination[outer] = select(0u,scratch[inner],has(status,STATUS_DREW_BIT));
}
else {
let progress = load_progress(inner);
let last_token = next_input(inner,progress.length,plan.header.vocab);
destination[outer] = select(last_token,progress.length - progress.prompt,task.direction == COPY_POSITION);
}
}

const COPY_IMPORT = 0u;

const COPY_EXPORT = 1u;

const COPY_FETCH = 2u;

const COPY_POSITION = 4u;

const COPY_IF_DRAWN = 5u;

struct CopyTask {
direction:u32,
outer:Strided,
inner:Strided,
count:u32,
results:u32
}

fn load_progress(at:u32) -> Progress {
return Progress(state[at + 0u],state[at + 1u],state[at + 2u],state[at + 3u],state[at + 4u]);
}

const ROW_RESULT_STATUS = 1u;

var<workgroup> entry_count:atomic<u32>;

var<workgroup> breaker_end:atomic<u32>;

var<workgroup> draft_breakers:array<atomic<u32>,2>;

fn masked_stops(program:Program) -> List {
return List(program.stop_tokens.start,select(0u,program.stop_tokens.count,program.min_tokens > 0u));
}

fn masked_token(program:Program,index:u32) -> vec2<u32> {
let stops = masked_stops(program);
let list = select(vec2(program.suppressed_first.start - stops.count,IS_SUPPRESSED_FIRST),vec2(stops.start,IS_STOP_TOKEN),index < stops.count);
return vec2(state[list.x + index],list.y);
}

fn claim(table:Table,token:u32) -> bool {
let bit = 1u << (token % BLOCK);
return !has(atomicOr(&counts[table.bits + token / BLOCK],bit),bit);
}

fn is_breaker(program:Program,token:u32) -> bool {
var word = 0u;
if (program.breakers != NONE) & (token < plan.header.vocab) {
word = state[program.breakers + token / BLOCK];
}
return has(word,1u << (token % BLOCK));
}

fn link_entry(table:Table,program:Program,index:u32,token:u32) {
atomicStore(&counts[entry_address(table,index,ENTRY_TOKEN)],token | select(0u,IS_BREAKER,is_breaker(program,token)));
atomicStore(&counts[entry_address(table,index,ENTRY_NEXT)],atomicExchange(&counts[bucket_of(table,token)],index));
atomicStore(&counts[entry_address(table,index,ENTRY_SEEN)],0u);
atomicStore(&counts[entry_address(table,index,ENTRY_COUNTED)],0u);
}

fn insert(table:Table,program:Program,token:u32) {
if claim(table,token) {
link_entry(table,program,atomicAdd(&entry_count,1u),token);
}
}

fn link_blocks(table:Table,program:Program,vocab:u32,thread:u32) {
for (var block = thread; block * BLOCK < vocab; block += THREADS) {
var left = atomicLoad(&counts[table.bits + block]);
for (var index = atomicAdd(&entry_count,countOneBits(left)); left != 0u; index++) {
link_entry(table,program,index,block * BLOCK + firstTrailingBit(left));
left &= left - 1u;
}
}
}

fn start_afresh(table:Table,program:Program,history:History,covered:u32,thread:u32) {
let vocab = plan.header.vocab;
for (var block = thread; block * BLOCK < vocab; block += THREADS) {
atomicStore(&counts[table.bits + block],0u);
}
for (var bucket = thread; bucket <= table.bucket_mask; bucket += THREADS) {
atomicStore(&counts[table.buckets + bucket],NONE);
}
storageBarrier();
for (var index = covered + thread; index < history.length; index += THREADS) {
let token = stored_token(history.sequence,index);
if token < vocab {
claim(table,token);
}
}
storageBarrier();
for (var index = thread; index < program.biases.count; index += THREADS) {
let token = state[program.biases.start + 2u * index];
atomicAnd(&counts[table.bits + token / BLOCK],~(1u << (token % BLOCK)));
link_entry(table,program,index,token);
}
storageBarrier();
link_blocks(table,program,vocab,thread);
storageBarrier();
for (var index = thread; index < program.biases.count; index += THREADS) {
claim(table,state[program.biases.start + 2u * index]);
}
storageBarrier();
let masked = masked_stops(program).count + program.suppressed_first.count;
for (var index = thread; index < masked + program.bad_words.count; index += THREADS) {
var token:u32;
if index < masked {
token = masked_token(program,index).x;
}
else {
token = last_of_run(program.bad_words,index - masked);
}
insert(table,program,token);
}
storageBarrier();
for (var index = thread; index < masked; index += THREADS) {
let token = masked_token(program,index);
atomicOr(&counts[entry_address(table,find_entry(table,token.x),ENTRY_TOKEN)],token.y);
}
}

fn add_to_counts(table:Table,record:SequenceRecord,index:u32,token:u32,enters:bool) {
if token < plan.header.vocab {
let entry = find_entry(table,token);
let amount = select(ALL_BITS,1u,enters);
atomicAdd(&counts[entry_address(table,entry,ENTRY_SEEN)],amount);
atomicAdd(&counts[entry_address(table,entry,ENTRY_COUNTED)],select(0u,amount,is_counted(record,index)));
}
}

fn clear_marks(task:CountTask,entries:u32,thread:u32) {
let words = entries * select(1u + OCCURRENCES_WORDS,1u,task.row_mark_words == task.table.room);
for (var row = 0u; (task.marks != NONE) & (row <= task.last_row - task.first_row); row++) {
for (var word = thread; word < words; word += THREADS) {
let gap = select(task.table.room - entries,0u,word < entries);
atomicStore(&counts[task.marks + row * task.row_mark_words + gap + word],0u);
}
}
}

fn covered_start(record:SequenceRecord,length:u32) -> u32 {
return min(penalty_start(record,length),window_start(length,record.program.match_window));
}

fn run_length(start:u32,end:u32) -> u32 {
return end - min(start,end);
}

struct Moves {
end:u32,
added:u32,
start:u32,
old_start:u32
}

fn index_of(moves:Moves,change:u32) -> u32 {
return select(min(moves.start,moves.old_start) + change - moves.added,moves.end - 1u - change,change < moves.added);
}

const IDLE_THREAD = 1u << 24u;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) own_index:u32) {
let thread = select(own_index,IDLE_THREAD,is_late());
let task = plan.tasks[id.y];
let table = task.table;
let record = load_sequence_record(task.sequence);
let program = record.program;
let length = record.progress.length;
let history = History(task.sequence,length,task.ids,~U64_ZERO);
let covered = covered_start(record,length);
let end = length + task.last_row;
var old = record.counted;
var uncovered = run_length(covered,min(covered_start(record,old.length),old.intact));
let fits = min(old.entries + uncovered + end - max(old.intact,covered),plan.header.vocab) <= table.room;
let is_current = (old.version == task.version) & fits & (old.intact >= old.recent_start);
if !is_current {
old = Counted();
old.entries = program.biases.count;
uncovered = 0u;
}
let removed = old.length - old.intact;
let old_start = penalty_start(record,old.length);
if (thread < removed) & (old.intact + thread >= old_start) {
let index = old.intact + thread;
add_to_counts(table,record,index,atomicLoad(&counts[table.recent + index % RECENT]),false);
}
if thread == 0u {
atomicExchange(&entry_count,old.entries);
atomicExchange(&breaker_end,select(0u,old.breaker_end,removed == 0u));
atomicExchange(&draft_breakers[0],0u);
atomicExchange(&draft_breakers[1],0u);
}
storageBarrier();
if agreed(!is_current,own_index) {
start_afresh(table,program,history,covered,thread);
}
let recent_start = max(old.recent_start,window_start(length,RECENT));
let new_start = max(window_start(old.intact,select(0u,program.longest_match,removed != 0u)),covered);
for (var item = thread; item < uncovered + end - new_start; item += THREADS) {
let index = select(new_start - uncovered,covered,item < uncovered) + item;
let token = history_token(history,index);
if token < plan.header.vocab {
insert(table,program,token);
}
if (index >= recent_start) & (index < length) {
atomicStore(&counts[table.recent + index % RECENT],token);
}
if is_breaker(program,token) {
if index < length {
atomicMax(&breaker_end,index + 1u);
}
else {
atomicOr(&draft_breakers[(index - length) / 32u],1u << ((index - length) % 32u));
}
}
}
let start = penalty_start(record,length);
let moves = Moves(length,length - max(old.intact,start),min(start,old.intact),min(old_start,old.intact));
let changes = moves.added + abs_diff(moves.start,moves.old_start);
let first = thread ^ (THREADS - 1u);
var token = NONE;
if first < changes {
token = stored_token(task.sequence,index_of(moves,first));
}
storageBarrier();
workgroupBarrier();
for (var change = first; change < changes; change += THREADS) {
let index = index_of(moves,change);
if change != first {
token = stored_token(task.sequence,index);
}
add_to_counts(table,record,index,token,(change < moves.added) | (moves.start < moves.old_start));
}
let entries = atomicLoad(&entry_count);
clear_marks(task,entries,thread);
if (program.spread_breakers.count != 0u) & (thread <= task.last_row) {
atomicStore(&counts[table.spread_ends + thread],0u);
}
if thread == 0u {
let counted = Counted(task.version,length,length,old.intact,removed,recent_start,entries,atomicLoad(&breaker_end),U64(atomicLoad(&draft_breakers[0]),atomicLoad(&draft_breakers[1])));
store_counted(task.sequence + SEQUENCE_RECORD_COUNTED,counted);
}
}

const BLOCK = 32u;

const RECENT = 256u;

const ENTRY_SEEN = 2u;

const ENTRY_COUNTED = 3u;

fn store_counted(at:u32,value:Counted) {
state[at + 0u] = value.version;
state[at + 1u] = value.length;
state[at + 2u] = value.intact;
state[at + 3u] = value.kept;
state[at + 4u] = value.removed;
state[at + 5u] = value.recent_start;
state[at + 6u] = value.entries;
state[at + 7u] = value.breaker_end;
state[at + 8u] = value.draft_breakers.x;
state[at + 9u] = value.draft_breakers.y;
}

fn window_start(count:u32,window:u32) -> u32 {
return count - min(count,window);
}

fn penalty_start(record:SequenceRecord,length:u32) -> u32 {
let first = select(0u,record.progress.prompt,record.program.spares_prompt != 0u);
return max(window_start(length,record.program.penalty_window),first);
}

fn abs_diff(a:u32,b:u32) -> u32 {
return max(a,b) - min(a,b);
}

const IS_STOP_TOKEN = 1u << 31u;

const IS_BREAKER = 1u << 30u;

const IS_SUPPRESSED_FIRST = 1u << 29u;

var<workgroup> nodes:array<vec3<u32>,MOST_DRAFTS>;

var<workgroup> reached:array<u32,THREADS + MOST_DRAFTS>;

const KEPT_BITS = 3u;

var<workgroup> kept_marks:array<atomic<u32>,(MOST_DRAFTS << KEPT_BITS)>;

const LONGEST_MARK = (1u << ID_SHIFT) - 1u;

fn store_mark(task:CountTask,node:u32,kept:u32) {
let length = kept & LONGEST_MARK;
mark_token(task,plan.header.vocab,node + 1u,kept >> ID_SHIFT,select(length,BANNED,length == LONGEST_MARK));
}

fn keep_mark(node:u32,token:u32,length:u32) -> u32 {
let place = (node << KEPT_BITS) | ((token * GOLDEN_RATIO) >> (32u - KEPT_BITS));
let own = (token << ID_SHIFT) | min(length,LONGEST_MARK);
var earlier = atomicLoad(&kept_marks[place]);
if earlier < own {
earlier = atomicMax(&kept_marks[place],own);
}
return select(min(earlier,own),0u,(earlier >> ID_SHIFT) == token);
}

fn shifted_token(branch:U64,depth:u32,shift:u32,thread:u32) -> u32 {
var token = reached[thread + MOST_DRAFTS - depth];
if depth >= shift {
var node = depth - shift;
if count_bits64(branch) + leading_zeros64(branch) != 64u {
node = nth_bit64(branch,node);
}
token = nodes[node].x;
}
return token;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let length = record.progress.length;
let shift = id.x * THREADS + thread + 1u;
let has_work = !is_late() & (shift <= min(record.program.match_window,length + task.last_row));
if thread < task.last_row {
nodes[thread] = vec3(draft_token(task.ids,thread),ancestors_of(task.ids,thread + 1u));
}
for (var index = thread; index < THREADS + MOST_DRAFTS; index += THREADS) {
let back = max(id.x * THREADS + index + 1u,MOST_DRAFTS + 1u) - MOST_DRAFTS;
reached[index] = stored_token(task.sequence,length - min(back,length));
}
for (var place = thread; place < (task.last_row << KEPT_BITS); place += THREADS) {
atomicExchange(&kept_marks[place],0u);
}
let at_history_end = atomicLoad(&counts[task.table.matches + select(0u,shift - 1u,has_work)]);
workgroupBarrier();
var differing = U64_ZERO;
for (var node = 0u; has_work & (node < task.last_row); node++) {
let branch = nodes[node].yz;
let depth = count_bits64(branch);
if (shift >= length + depth) | (shifted_token(branch,depth - 1u,shift,thread) != nodes[node].x) {
differing |= shl64(U64_ONE,node);
}
var matched = depth + at_history_end;
if any((differing & branch) != U64_ZERO) {
matched = count_bits64(shr64(branch,63u - leading_zeros64(differing & branch))) - 1u;
}
let mark = repeat_mark(record.program,length + depth,shift,matched);
if (mark != 0u) & (shift <= length + depth) & (node + 1u >= task.first_row) {
let token = shifted_token(branch,depth,shift,thread);
var displaced = 0u;
if token < plan.header.vocab {
displaced = keep_mark(node,token,mark);
}
if displaced != 0u {
store_mark(task,node,displaced);
}
}
}
workgroupBarrier();
for (var place = thread; place < (task.last_row << KEPT_BITS); place += THREADS) {
let kept = atomicLoad(&kept_marks[place]);
if kept != 0u {
store_mark(task,place >> KEPT_BITS,kept);
}
}
}

const U64_ONE = U64(1u,0u);

fn shr64(a:U64,count:u32) -> U64 {
let n = count & 31u;
let high = a.y >> n;
return select(U64((a.x >> n) | ((a.y << 1u) << (31u - n)),high),U64(high,0u),count >= 32u);
}

fn repeat_mark(program:Program,length:u32,shift:u32,matched:u32) -> u32 {
let in_window = min(matched,program.dry_window - min(shift,program.dry_window));
let is_banned = (program.ngram != 0u) & (matched + 1u >= program.ngram);
let is_penalized = (in_window >= program.dry_allowed) & (shift < min(length,program.dry_window));
return select(select(0u,in_window + 1u,is_penalized),BANNED,is_banned);
}

struct Plan {
header:Header,
tasks:array<DrawTask>
}

fn lowest_keys(kept:Interval,cuts:Cuts,thread:u32) -> vec4<u32> {
let of_cut = real_select(cuts.early_gap,cuts.late_gap,has(thread,1u));
let of_scale = near_gap(real_select(cuts.share_rate,kept.rate,has(thread,1u)));
return first_four(key_at(floor_within(kept.first,real_select(of_cut,of_scale,has(thread,2u)))),thread);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let cuts = plan.tasks[id.y + thread / THREADS].cuts;
let noise = noise_of(view);
var kept = open_interval(view,thread);
if cuts.rate.mantissa != 0u {
kept.temperature = task.temperature;
kept.rate = cuts.rate;
}
let lowest = lowest_keys(kept,cuts,thread);
let weighed = cut_at(kept,floor_of(lowest.x));
kept = cut_at(weighed,floor_of(lowest.y));
var weighing:Weighing;
if cuts.share != NONE {
weighing = weighing_new(view,row,weighed,scale_with(key_at(kept.first),cuts.share_rate,lowest.z),cuts.share,thread);
}
var nucleus = Nucleus(U64_ZERO,U64_ZERO,false,true);
let is_same_mass = (cuts.late_gap.negative != 0u) & (cuts.rate.mantissa == cuts.share_rate.mantissa) & (cuts.rate.exponent == cuts.share_rate.exponent);
let estimate = mass_estimate_new(plan.header.tasks,weighing.has_tile_mass & is_same_mass,weighing.tile_mass);
var inputs = draw_inputs_new(row,view.ceilings,kept,scale_with(key_at(kept.first),kept.rate,lowest.w),noise);
loop {
kept.winner = gumbel_max(inputs,estimate,thread);
if agreed((cuts.share == NONE) | !can_draw(kept.reading) | all(kept.winner == kept.first),thread) {
break;
}
nucleus = try_nucleus(nucleus,weighing,kept.winner,thread);
if agreed(nucleus.holds_token,thread) {
break;
}
kept.floor = add64(kept.winner,U64_ONE);
inputs.kept.floor = kept.floor;
}
let ending = plan.tasks[agreed_word(id.y,thread)];
finish_row(plan.header,ending,load_sequence_record(ending.sequence),is_late(),kept,kept.winner,thread);
if has(view.flags,FLAG_SAVES) {
save_interval(ending.view,kept,thread);
}
}

const KEY_MASKED = 0u;

const KEY_ZERO = 2147483648u;

const KEY_LOWEST = 8388609u;

const SIGN = 2147483648u;

const F32_LARGEST = 2139095039u;

const F32_INFINITY = 2139095040u;

const LOG_FRACTION_BITS = 58u;

const STREAM_BLOCK = 0u;

const STREAM_TOKEN = 268435456u;

const THREEFRY_PARITY = 466688986u;

const NOISE_CEILING_BASE = 1354760192u;

const STATUS_NON_FINITE_BIT = 512u;

const STATUS_THOUGHT_BIT = 8192u;

const SPAN_TILES = 16u;

const OPEN_BLOCKS = 1024u;

const QUEUE = 512u;

const LIST_RUN = 32u;

const STRING_INDEX_BITS = 6u;

const LOOKBACK_RUNS = 32u;

const LOOKBACK_IS_THINKING = 65u;

const LOOKBACK_MARKERS = 66u;

const LOOKBACK_VERDICTS = 72u;

const LOOKBACK_PATTERNS = 73u;

const STATUS_READ_BIT = 1024u;

const STATUS_FORCED_BIT = 16384u;

const KEY_FORCED = 4294967295u;

const KEY_BLOCKED = 4294967294u;

const STATUS_ALL_MASKED = 3u;

const STATUS_NON_FINITE = 4u;

const FLAG_ROW_IN_IDS = 4u;

const FLAG_STRICT = 16u;

const FLAG_COMMITS = 128u;

const FLAG_SAVES = 512u;

const FLAG_RESUMES = 1024u;

const FLAG_WEIGHED = 2048u;

const FLAG_RAW = 4096u;

const FLAG_STOPS = 32768u;

const FLAG_GRAMMAR = 134217728u;

const LOG2_TERM_0 = 14436148i;

const LOG2_TERM_1 = -26336846i;

const LOG2_TERM_2 = 37958805i;

const LOG2_TERM_3 = 3958058i;

const LOG2_TERM_4 = 52511337i;

const LOG2_TERM_5 = 128582691i;

const LOG2_TERM_6 = 387291450i;

const LOG2_TERM_7 = 1549082005i;

struct View {
flags:u32,
row:u32,
ids:u32,
outcome:u32,
row_state:u32,
interval:u32,
next_interval:u32,
bests:u32,
scanners:u32,
maxima:u32,
ceilings:u32,
visible:u32,
adjusted:u32,
totals:u32,
seed_low:u32,
seed_high:u32,
temperature:Real,
rate:Real
}

struct Cuts {
early_gap:Real,
late_gap:Real,
share:u32,
share_rate:Real,
rate:Real
}

struct DrawTask {
view:View,
sequence:u32,
draw_row:u32,
step_row:u32,
last_token:u32,
slot:Slot,
k:u32,
list:u32,
temperature:Real,
cuts:Cuts
}

const ROW_IDS_ROW = 0u;

struct RowState {
is_live:u32,
position:u32,
mu:u32,
adjusted:u32
}

const ROW_STATE_POSITION = 1u;

const ROW_STATE_WORDS = 4u;

fn load_row_state(at:u32) -> RowState {
return RowState(scratch[at + 0u],scratch[at + 1u],scratch[at + 2u],scratch[at + 3u]);
}

const VERDICTS_FINISHING = 1u;

struct TileBest {
first:vec2<u32>,
bad_mark:u32,
mass:u32
}

const TILE_BEST_WORDS = 4u;

fn load_tile_best(at:u32) -> TileBest {
return TileBest(vec2<u32>(scratch[at + 0u],scratch[at + 1u]),scratch[at + 2u],scratch[at + 3u]);
}

struct Query {
lowest_key:u32,
excluded:u32,
centre:u32,
amount:vec2<u32>,
spare:vec2<u32>
}

struct Interval {
reading:vec2<u32>,
first:vec2<u32>,
floor:vec2<u32>,
excluded:u32,
temperature:Real,
rate:Real,
list:u32,
listed:u32,
has_row:u32,
mu:u32,
winner:vec2<u32>,
query:Query
}

fn load_interval(at:u32) -> Interval {
return Interval(vec2<u32>(scratch[at + 0u],scratch[at + 1u]),vec2<u32>(scratch[at + 2u],scratch[at + 3u]),vec2<u32>(scratch[at + 4u],scratch[at + 5u]),scratch[at + 6u],Real(scratch[at + 7u],i32(scratch[at + 8u]),scratch[at + 9u]),Real(scratch[at + 10u],i32(scratch[at + 11u]),scratch[at + 12u]),scratch[at + 13u],scratch[at + 14u],scratch[at + 15u],scratch[at + 16u],vec2<u32>(scratch[at + 17u],scratch[at + 18u]),Query(scratch[at + 19u],scratch[at + 20u],scratch[at + 21u],vec2<u32>(scratch[at + 22u],scratch[at + 23u]),vec2<u32>(scratch[at + 24u],scratch[at + 25u])));
}

fn store_interval(at:u32,value:Interval) {
scratch[at + 0u] = value.reading.x;
scratch[at + 1u] = value.reading.y;
scratch[at + 2u] = value.first.x;
scratch[at + 3u] = value.first.y;
scratch[at + 4u] = value.floor.x;
scratch[at + 5u] = value.floor.y;
scratch[at + 6u] = value.excluded;
scratch[at + 7u] = value.temperature.mantissa;
scratch[at + 8u] = u32(value.temperature.exponent);
scratch[at + 9u] = value.temperature.negative;
scratch[at + 10u] = value.rate.mantissa;
scratch[at + 11u] = u32(value.rate.exponent);
scratch[at + 12u] = value.rate.negative;
scratch[at + 13u] = value.list;
scratch[at + 14u] = value.listed;
scratch[at + 15u] = value.has_row;
scratch[at + 16u] = value.mu;
scratch[at + 17u] = value.winner.x;
scratch[at + 18u] = value.winner.y;
scratch[at + 19u] = value.query.lowest_key;
scratch[at + 20u] = value.query.excluded;
scratch[at + 21u] = value.query.centre;
scratch[at + 22u] = value.query.amount.x;
scratch[at + 23u] = value.query.amount.y;
scratch[at + 24u] = value.query.spare.x;
scratch[at + 25u] = value.query.spare.y;
}

struct Row {
is_bound:bool,
start:u32,
vocab:u32,
tiles:u32,
maxima:u32,
visible:u32,
unmasked:u32
}

fn row_new(header:Header,view:View) -> Row {
var index = view.row;
if has(view.flags,FLAG_ROW_IN_IDS) {
index = scratch[view.ids + ROW_IDS_ROW];
}
let offset = index - header.window.first_row;
let is_unmasked = view.visible == NONE;
return Row(offset < header.window.row_count,header.window.start + offset * header.window.stride,header.vocab,header.tiles,view.maxima,select(view.visible,view.maxima,is_unmasked),select(0u,ALL_BITS,is_unmasked));
}

fn is_served(header:Header,view:View,row:Row,thread:u32) -> bool {
var is_bound = view.row - header.window.first_row < header.window.row_count;
if has(view.flags,FLAG_ROW_IN_IDS) {
is_bound = agreed(row.is_bound,thread);
}
return is_bound;
}

@group(2) @binding(0)
var<storage,read> source_vectors:array<vec4<u32>>;

fn logits_word(index:u32) -> u32 {
return component(source_vectors[index / 4u],index);
}

const RAW_FRACTION_BITS = 23u;

const RAW_INFINITY = (~SIGN >> RAW_FRACTION_BITS) << RAW_FRACTION_BITS;

const RAW_MASKED = SIGN | RAW_INFINITY;

fn widen(raw:u32) -> u32 {
return raw;
}

fn narrow_magnitude(magnitude:u32) -> u32 {
return magnitude;
}

fn raw_logit(row:Row,token:u32) -> u32 {
let at = row.start + min(token,row.vocab - 1u);
return (logits_word(at / 2u) >> (at % 2u * 16u)) << 16u;
}

fn split_halves(words:vec2<u32>) -> vec4<u32> {
return vec4(words.x << 16u,words.x & 4294901760u,words.y << 16u,words.y & 4294901760u);
}

const OCTET = 8u;

struct Octet {
front:vec4<u32>,
back:vec4<u32>
}

fn raw_octet(row:Row,token:u32) -> Octet {
let words = source_vectors[(row.start + min(token,row.vocab - 1u)) / 8u];
return Octet(split_halves(words.xy),split_halves(words.zw));
}

fn shown(raw:Octet,bits:u32) -> Octet {
let hidden = vec4(RAW_MASKED);
return Octet(select(hidden,raw.front,unpack_flags(bits,0u)),select(hidden,raw.back,unpack_flags(bits,4u)));
}

fn raw_key(row:Row,token:u32) -> u32 {
return key_of(widen(raw_logit(row,token)));
}

fn existing(row:Row,token:u32) -> u32 {
return low_bits(row.vocab - min(token,row.vocab));
}

fn visible_from(row:Row,token:u32) -> u32 {
return ((scratch[row.visible + token / BLOCK] | row.unmasked) >> (token % BLOCK)) & existing(row,token);
}

fn visible_place(row:Row,token:u32) -> Place {
return place(select(KEY_MASKED,raw_key(row,token),has(visible_from(row,token),1u)),token);
}

fn pack_flags(flags:vec4<bool>,shift:u32) -> u32 {
let bits = select(vec4(0u),vec4(1u << shift) << LANES,flags);
return bits.x | bits.y | bits.z | bits.w;
}

fn unpack_flags(bits:u32,shift:u32) -> vec4<bool> {
return (vec4(bits) & (vec4(1u << shift) << LANES)) != vec4(0u);
}

fn float_sum4(values:vec4<f32>) -> f32 {
return values.x + values.y + values.z + values.w;
}

fn first_four(word:u32,thread:u32) -> vec4<u32> {
set_word(word,thread);
workgroupBarrier();
let words = vec4(shared_word(0u),shared_word(1u),shared_word(2u),shared_word(3u));
workgroupBarrier();
return words;
}

fn add_to_cell(cell:u32,value:u32,thread:u32) {
if value != 0u {
atomicAdd(&cells[thread % 4u * CELLS + cell],value);
}
}

fn sum_in_cell(cell:u32) -> u32 {
let front = atomicLoad(&cells[cell]) + atomicLoad(&cells[CELLS + cell]);
return front + atomicLoad(&cells[2u * CELLS + cell]) + atomicLoad(&cells[3u * CELLS + cell]);
}

fn workgroup_max64(value:U64,other:u32,thread:u32) -> vec3<u32> {
clear_cells(thread);
return max64_in_zeroed_cells(value,other);
}

fn max64_in_zeroed_cells(value:U64,other:u32) -> vec3<u32> {
raise_cell(1u,value.y);
raise_cell(2u,other);
workgroupBarrier();
let high = atomicLoad(&cells[1]);
raise_cell(0u,select(0u,value.x,value.y == high));
workgroupBarrier();
return vec3(atomicLoad(&cells[0]),high,atomicLoad(&cells[2]));
}

const LIMB_BITS = 22u;

fn workgroup_sum(value:U64,thread:u32) -> U64 {
clear_cells(thread);
add_to_cell(0u,value.x & low_bits(LIMB_BITS),thread);
add_to_cell(1u,shr64(value,LIMB_BITS).x & low_bits(LIMB_BITS),thread);
add_to_cell(2u,shr64(value,2u * LIMB_BITS).x,thread);
workgroupBarrier();
let middle = shl64(U64(sum_in_cell(1u),0u),LIMB_BITS);
let high = shl64(U64(sum_in_cell(2u),0u),2u * LIMB_BITS);
return add64(U64(sum_in_cell(0u),high.y),middle);
}

fn workgroup_float_sum(value:f32,thread:u32) -> f32 {
const WHOLE = f32(1u << 11u);
const PART = f32(1u << 23u);
clear_cells(thread);
if value > 0.0 {
add_to_cell(0u,u32(value * WHOLE),thread);
add_to_cell(1u,u32(fract(value * WHOLE) * PART),thread);
}
workgroupBarrier();
return (f32(sum_in_cell(0u)) + f32(sum_in_cell(1u)) / PART) / WHOLE;
}

const ANY_TOKEN = Query(KEY_MASKED,NONE,0u,U64_ZERO,U64_ZERO);

fn reading_of(flags:u32,is_live:bool,first:Place,bad_mark:u32) -> vec2<u32> {
let is_refused = has(flags,FLAG_STRICT) & (bad_mark != 0u);
let code = select(select(STATUS_RUNNING,STATUS_ALL_MASKED,key_at(first) == KEY_MASKED),STATUS_NON_FINITE,is_refused);
let status = code | STATUS_READ_BIT | select(0u,STATUS_NON_FINITE_BIT,bad_mark != 0u);
return vec2(select(0u,~bad_mark,is_refused),select(STATUS_SKIPPED,status,is_live));
}

fn can_draw(reading:vec2<u32>) -> bool {
return (reading.y & STATUS_CODE_BITS) == STATUS_RUNNING;
}

fn whole_row(view:View,thread:u32) -> Interval {
let row_state = load_row_state(view.row_state);
let own = load_tile_best(view.bests + min(thread,view.scanners - 1u) * TILE_BEST_WORDS);
let counts = thread < view.scanners;
zero_cells(thread);
workgroupBarrier();
let best = max64_in_zeroed_cells(select(U64_ZERO,own.first,counts),select(0u,own.bad_mark,counts));
let is_forced = key_at(best.xy) >= KEY_BLOCKED;
let first = Place(best.x,select(best.y,select(KEY_MASKED,KEY_ZERO,best.y == KEY_FORCED),is_forced));
let reading = reading_of(view.flags,row_state.is_live != 0u,first,best.z) | vec2(0u,select(0u,STATUS_FORCED_BIT,is_forced));
let floor = floor_of(KEY_LOWEST);
let list = select(vec2(view.adjusted,select(row_state.adjusted,0u,has(view.flags,FLAG_RAW))),vec2(view.bests + view.scanners * TILE_BEST_WORDS,1u),is_forced);
return Interval(reading,max64(first,floor),floor,NONE,view.temperature,view.rate,list.x,select(0u,list.y,can_draw(reading)),u32(can_draw(reading) & !is_forced),row_state.mu,U64_ZERO,ANY_TOKEN);
}

fn open_interval(view:View,thread:u32) -> Interval {
var kept:Interval;
if has(view.flags,FLAG_RESUMES) {
kept = load_interval(view.interval);
}
else {
kept = whole_row(view,thread);
}
return kept;
}

fn save_interval(view:View,kept:Interval,thread:u32) {
storageBarrier();
if thread == 0u {
store_interval(view.next_interval,kept);
}
}

fn noise_of(view:View) -> Noise {
return Noise(U64(view.seed_low,view.seed_high),scratch[view.row_state + ROW_STATE_POSITION]);
}

fn cut_at(kept:Interval,last:Place) -> Interval {
var cut = kept;
cut.floor = max64(kept.floor,min64(last,kept.first));
return cut;
}

fn floor_within(first:Place,gap:Real) -> Place {
var lowest = KEY_LOWEST;
if gap.negative == 0u {
lowest = key_within(key_at(first),gap);
}
return floor_of(lowest);
}

fn threefry_round(x:vec2<u32>,rotation:u32) -> vec2<u32> {
let sum = x.x + x.y;
return vec2(sum,((x.y << rotation) | (x.y >> (32u - rotation))) ^ sum);
}

fn threefry_rounds(x:vec2<u32>,r:vec4<u32>) -> vec2<u32> {
return threefry_round(threefry_round(threefry_round(threefry_round(x,r.x),r.y),r.z),r.w);
}

fn threefry(key:vec2<u32>,counter:vec2<u32>) -> vec2<u32> {
let odd = vec4(13u,15u,26u,6u);
let even = vec4(17u,29u,16u,24u);
let parity = key.x ^ key.y ^ THREEFRY_PARITY;
var x = threefry_rounds(counter + key,odd) + vec2(key.y,parity + 1u);
x = threefry_rounds(x,even) + vec2(parity,key.x + 2u);
x = threefry_rounds(x,odd) + vec2(key.x,key.y + 3u);
x = threefry_rounds(x,even) + vec2(key.y,parity + 4u);
return threefry_rounds(x,odd) + vec2(parity,key.x + 5u);
}

fn uniform_of(random:U64) -> U64 {
return U64((random.x & ~31u) | 16u,random.y);
}

const LEAST_EXACT_VARIATE = U64(2u,0u);

const GUMBEL_SHIFT = LOG_FRACTION_BITS - FRACTION_BITS - 32u;

fn noise_ceiling(random_high:u32) -> u32 {
let u = i32(~random_high >> 8u);
return select((NOISE_CEILING_BASE - bitcast<u32>(f32(u))) << 1u,FAR,u == 0);
}

fn score(bits:u32,noise:u32) -> u32 {
return FAR - bits + noise;
}

struct Noise {
seed:U64,
position:u32
}

fn random_bits(noise:Noise,index:u32) -> U64 {
return threefry(noise.seed,vec2(noise.position,index));
}

fn token_noise(noise:Noise,token:u32) -> u32 {
var logarithm:U64;
var variate = U64_ZERO;
var holds_least = false;
for (var part = 0u; part < 3u; part++) {
let bits = random_bits(noise,select(STREAM_TOKEN + token,STREAM_BLOCK + token / BLOCK,part == 0u));
logarithm = neg_log2(select(uniform_of(bits),max64(variate,LEAST_EXACT_VARIATE),part == 2u));
holds_least |= (part == 0u) & (token % BLOCK == bits.x % BLOCK);
let own = select(logarithm,U64_ZERO,holds_least);
variate = add64(variate,select(own,shr64(logarithm,countTrailingZeros(BLOCK)),part == 0u));
}
return logarithm.y >> GUMBEL_SHIFT;
}

fn add64(a:U64,b:U64) -> U64 {
let low = a.x + b.x;
return U64(low,a.y + b.y + u32(low < a.x));
}

fn sub64(a:U64,b:U64) -> U64 {
return U64(a.x - b.x,a.y - b.y - u32(a.x < b.x));
}

fn less64(a:U64,b:U64) -> bool {
return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

fn max64(a:U64,b:U64) -> U64 {
return select(a,b,less64(a,b));
}

fn min64(a:U64,b:U64) -> U64 {
return select(b,a,less64(a,b));
}

fn mul64(a:U64,b:u32) -> vec3<u32> {
let low = mul32(a.x,b);
return vec3(low.x,add64(mul32(a.y,b),U64(low.y,0u)));
}

alias Place = U64;

fn key_of(bits:u32) -> u32 {
let key = select(bits | SIGN,0u - bits,bits >= SIGN);
let is_unmasked = key - KEY_LOWEST <= KEY_ZERO + F32_INFINITY - KEY_LOWEST;
return select(KEY_MASKED,min(key,KEY_ZERO + F32_LARGEST),is_unmasked);
}

fn key_to_bits(key:u32) -> u32 {
let bits = select(key - KEY_ZERO,SIGN | (KEY_ZERO - key),key < KEY_ZERO);
return select(bits,SIGN | F32_INFINITY,key == KEY_MASKED);
}

fn place(key:u32,token:u32) -> Place {
return Place(~token << ID_SHIFT,key);
}

fn key_at(at:Place) -> u32 {
return at.y;
}

fn token_at(at:Place) -> u32 {
return ~at.x >> ID_SHIFT;
}

fn floor_of(key:u32) -> Place {
return Place(0u,key);
}

fn real_select(otherwise:Real,chosen:Real,choose:bool) -> Real {
return Real(select(otherwise.mantissa,chosen.mantissa,choose),select(otherwise.exponent,chosen.exponent,choose),select(otherwise.negative,chosen.negative,choose));
}

fn f32_parts(magnitude:u32) -> vec2<u32> {
let biased = max(magnitude >> 23u,1u);
return vec2(magnitude - ((biased - 1u) << 23u),biased);
}

fn real_from_key(key:u32) -> Real {
let parts = f32_parts(abs_diff(key,KEY_ZERO));
return real_signed(real_from_word(parts.x,i32(parts.y) - 150),key < KEY_ZERO);
}

fn real_to_key(a:Real,up:bool) -> u32 {
let biased = a.exponent + 158;
let dropped = u32(max(9 - biased,8));
let kept = (a.mantissa >> 1u) >> min(dropped - 1u,31u);
let rest = select(a.mantissa << ((32u - dropped) & 31u),min(a.mantissa,1u),dropped > 32u);
let grows = select((rest | (kept & 1u)) > SIGN,(rest != 0u) & (a.negative == 0u),up);
let magnitude = min((u32(clamp(biased,1,255) - 1) << 23u) + kept + u32(grows),F32_LARGEST);
return select(KEY_ZERO + magnitude,KEY_ZERO - magnitude,a.negative != 0u);
}

fn real_neg(a:Real) -> Real {
return real_signed(a,a.negative == 0u);
}

fn real_add(a:Real,b:Real) -> Real {
let swap = (a.exponent < b.exponent) | ((a.exponent == b.exponent) & (a.mantissa < b.mantissa));
let large = real_select(a,b,swap);
let small = real_select(b,a,swap);
let gap = u32(min(large.exponent - small.exponent,63));
let whole = U64(small.mantissa << 31u,small.mantissa >> 1u);
let shifted = shr64(whole,gap);
let addend = U64(shifted.x | u32(any(shl64(shifted,gap) != whole)),shifted.y);
let base = U64(large.mantissa << 31u,large.mantissa >> 1u);
let sum = select(sub64(base,addend),add64(base,addend),large.negative == small.negative);
return real_signed(real_new(sum,large.exponent - 31),large.negative != 0u);
}

fn real_sub(a:Real,b:Real) -> Real {
return real_add(a,real_neg(b));
}

fn key_within(first:u32,gap:Real) -> u32 {
return real_to_key(real_sub(real_from_key(first),gap),true);
}

fn scaled_logit(key:u32,shift:i32) -> u32 {
let value = i32(key - KEY_ZERO);
let parts = f32_parts(u32(abs(value)));
let left = i32(parts.y) + (shift - 150);
return ((parts.x << u32(clamp(left,0,31))) >> u32(clamp(-left,0,31))) * u32(sign(value));
}

struct Scale {
first:u32,
rate:Real,
shift:i32,
first_scaled:u32,
near:u32
}

fn shift_of(rate:Real) -> i32 {
return rate.exponent + 32 + i32(FRACTION_BITS);
}

fn near_gap(rate:Real) -> Real {
return Real(SIGN,-shift_of(rate),0u);
}

fn scale_with(first:u32,rate:Real,near:u32) -> Scale {
return Scale(first,rate,shift_of(rate),scaled_logit(first,shift_of(rate)),near);
}

fn distance_of(scale:Scale,key:u32) -> u32 {
let gap = scale.first_scaled - scaled_logit(key,scale.shift);
let bits = u32(mul_fraction(i32(min(gap,~SIGN)),scale.rate.mantissa));
return select(min(bits,FAR),FAR,key < scale.near);
}

struct WeightScale {
scale:Scale,
first:f32,
rate:f32,
margin_bits:u32
}

fn rough_quad(weight_scale:WeightScale,threshold:Threshold,raw:vec4<u32>) -> vec4<f32> {
return select(vec4(0.0),rough_weights(raw,weight_scale.first,weight_scale.rate),passes(threshold,raw));
}

fn rough_octet_mass(weight_scale:WeightScale,threshold:Threshold,raw:Octet) -> vec4<f32> {
return rough_quad(weight_scale,threshold,raw.front) + rough_quad(weight_scale,threshold,raw.back);
}

fn rough_block(weight_scale:WeightScale,threshold:Threshold,row:Row,token:u32) -> f32 {
let visible = visible_from(row,token);
var a = raw_octet(row,token);
var b = raw_octet(row,token + OCTET);
var c = raw_octet(row,token + 2u * OCTET);
var d = raw_octet(row,token + 3u * OCTET);
if visible != ALL_BITS {
a = shown(a,visible);
b = shown(b,visible >> OCTET);
c = shown(c,visible >> (2u * OCTET));
d = shown(d,visible >> (3u * OCTET));
}
let front = rough_octet_mass(weight_scale,threshold,a) + rough_octet_mass(weight_scale,threshold,b);
return float_sum4(front + rough_octet_mass(weight_scale,threshold,c) + rough_octet_mass(weight_scale,threshold,d));
}

fn weigh_prefix(row:Row,kept:Interval,weight_scale:WeightScale,rough:f32,thread:u32) -> U64 {
let is_rough = weight_scale.margin_bits != 0u;
let last_block = token_at(kept.floor) / BLOCK;
var exact = U64_ZERO;
var estimate = rough;
var sweep = sweep_new(row,kept);
loop {
let ends_here = (sweep.tile == 0u) & sweep.is_fresh & (kept.has_row != 0u) & (last_block * BLOCK < row.vocab);
sweep = next_batch(sweep,row,kept.floor,thread);
let blocks = (sweep.groups - quads_in(sweep.listed)) / BLOCK_GROUPS;
for (var index = thread; is_rough & (index < blocks); index += THREADS) {
let block = open_blocks[index];
let mass = rough_block(weight_scale,threshold_new(key_at(kept.floor) + u32(block > last_block)),row,block * BLOCK);
estimate += select(mass,0.0,block == last_block);
}
for (var index = thread; index < sweep.listed + select(blocks,u32(ends_here),is_rough) * BLOCK; index += THREADS) {
var at:Place;
if index < sweep.listed {
at = load_place(kept.list,index);
}
else {
let item = index - sweep.listed;
at = visible_place(row,select(open_blocks[item / BLOCK],last_block,is_rough) * BLOCK + item % BLOCK);
}
if !less64(at,kept.floor) {
exact = add64(exact,weight(distance_of(weight_scale.scale,key_at(at))));
}
}
if is_swept(sweep,thread) {
break;
}
}
return workgroup_sum(add64(exact,fixed_mass(estimate)),thread);
}

fn mass_of_tile(view:View,row:Row,kept:Interval,floats:FloatScale,thread:u32) -> f32 {
var mass = 0.0;
if has(view.flags,FLAG_WEIGHED) & (thread < kept.has_row * row.tiles) {
let tile = load_tile_best(view.bests + thread * TILE_BEST_WORDS);
mass = bitcast<f32>(tile.mass) * exp2(-float_distances(floats,vec4(key_at(tile.first))).x);
}
return mass;
}

struct Weighing {
row:Row,
kept:Interval,
share:u32,
weight_scale:WeightScale,
has_tile_mass:bool,
tile_mass:f32
}

fn weighing_new(view:View,row:Row,kept:Interval,scale:Scale,share:u32,thread:u32) -> Weighing {
let floats = float_scale_new(scale);
let may_estimate = !has(kept.reading.y,STATUS_NON_FINITE_BIT) & (kept.has_row != 0u);
let margin_bits = select(0u,rough_margin_bits(row,floats.first,floats.rate),may_estimate);
return Weighing(row,cut_at(kept,floor_of(scale.near)),share,WeightScale(scale,floats.first,floats.rate,margin_bits),has(view.flags,FLAG_WEIGHED),mass_of_tile(view,row,kept,floats,thread));
}

struct Nucleus {
mass:U64,
least_weight:U64,
is_exact:bool,
holds_token:bool
}

fn try_nucleus(known:Nucleus,weighing:Weighing,at:Place,thread:u32) -> Nucleus {
let row = weighing.row;
let before = cut_at(weighing.kept,add64(at,U64_ONE)).floor;
var nucleus = known;
let own_weight = weight(distance_of(weighing.weight_scale.scale,key_at(at)));
nucleus.holds_token = false;
while (agreed(!less64(own_weight,nucleus.least_weight),thread)) {
let margin_bits = select(weighing.weight_scale.margin_bits,0u,nucleus.is_exact);
let is_weighed = any(nucleus.mass != U64_ZERO);
var weight_scale = weighing.weight_scale;
weight_scale.margin_bits = margin_bits;
var part = weighing.kept;
part.floor = select(part.floor,before,is_weighed);
var rough = 0.0;
if !is_weighed & (margin_bits != 0u) & weighing.has_tile_mass {
part.has_row = 0u;
rough = weighing.tile_mass;
}
let mass = weigh_prefix(row,part,weight_scale,rough,thread);
let gap = sub64(max64(mass,nucleus.mass),min64(mass,nucleus.mass));
let is_clear = (margin_bits == 0u) | less64(shr64(max64(mass,nucleus.mass),margin_bits),gap);
if agreed(is_weighed & is_clear,thread) {
nucleus.holds_token = less64(mass,nucleus.mass);
break;
}
nucleus.mass = mass_share(select(weighing.share,KEY_ZERO,is_weighed),mass);
nucleus.is_exact |= is_weighed;
if !is_weighed {
let error = select(shr64(mass,margin_bits),U64_ZERO,margin_bits == 0u);
let spare = sub64(mass,min64(mass,add64(nucleus.mass,error)));
nucleus.least_weight = shr64(spare,32u - countLeadingZeros(row.vocab));
}
}
return nucleus;
}

const SCORE_MARGIN = 1u << 12u;

const VARIATE_MARGIN = 1.0 / f32(1u << 20u);

const UNIFORM_STEP = 1.0 / f32(1u << 24u);

const CEILING_STEP = 1.0 / f32(1u << 17u);

const LEAST_UNIFORM = 1.0 / (f32(1u << 30u) * f32(1u << 30u));

const LEAST_VARIATE = 8.0 * LEAST_UNIFORM;

const LOWEST_RATE_EXPONENT = -90 - 31;

struct FloatScale {
is_sound:bool,
low:u32,
high:u32,
first:f32,
rate:f32
}

fn float_rate(rate:Real) -> f32 {
return bitcast<f32>((u32(max(rate.exponent,LOWEST_RATE_EXPONENT) + 31 + 126) << 23u) + (rate.mantissa >> 8u));
}

fn float_scale_new(scale:Scale) -> FloatScale {
let is_sound = scale.rate.exponent >= LOWEST_RATE_EXPONENT;
let low = select(scale.first,scale.near,is_sound);
return FloatScale(is_sound,low,scale.first,bitcast<f32>(key_to_bits(scale.first)),float_rate(scale.rate));
}

fn key_logits(keys:vec4<u32>) -> vec4<f32> {
return bitcast<vec4<f32>>(select(vec4(0u) - keys,keys ^ vec4(SIGN),keys >= vec4(KEY_ZERO)));
}

fn float_distances(scale:FloatScale,keys:vec4<u32>) -> vec4<f32> {
let logits = key_logits(clamp(keys,vec4(scale.low),vec4(scale.high)));
return bitcast<vec4<f32>>(bitcast<vec4<u32>>(scale.first - logits) & vec4(~SIGN)) * scale.rate;
}

fn score_ceilings(scale:FloatScale,keys:vec4<u32>,ceilings:vec4<u32>) -> vec4<u32> {
let distances = min(float_distances(scale,keys) * f32(1u << FRACTION_BITS),vec4(f32(FAR)));
return (FAR + SCORE_MARGIN) + ceilings - vec4<u32>(vec4<i32>(distances));
}

fn key_near_distance(scale:FloatScale,distance:u32) -> u32 {
return key_of(bitcast<u32>(scale.first - f32(distance) / (scale.rate * f32(1u << FRACTION_BITS))));
}

fn least_key_within(scale:FloatScale,distance:u32) -> u32 {
let key = max(key_near_distance(scale,distance + SCORE_MARGIN),1u) - 1u;
return select(KEY_MASKED,key,scale.is_sound & (distance < FAR));
}

fn least_contending_key(scale:FloatScale,ceiling:u32,bar:u32) -> u32 {
return least_key_within(scale,FAR + ceiling - min(bar,FAR + ceiling));
}

fn variate_range(uniforms:vec2<f32>) -> vec2<f32> {
return max(vec2(-VARIATE_MARGIN,VARIATE_MARGIN) - log2(max(uniforms,vec2(LEAST_UNIFORM))),vec2(0.0));
}

fn noise_range(token:u32,ceiling:u32,own_bits:u32) -> vec2<u32> {
let shortfall = bitcast<f32>(NOISE_CEILING_BASE - (ceiling & ~(2u * BLOCK - 1u)) / 2u) * UNIFORM_STEP;
let of_block = variate_range(1.0 - vec2(shortfall,shortfall * (1.0 + CEILING_STEP) + UNIFORM_STEP));
let of_token = variate_range((vec2(1.0,0.0) + f32(own_bits >> 8u)) * UNIFORM_STEP);
let variate = of_block / f32(BLOCK) + select(of_token,vec2(0.0),token % BLOCK == ceiling % BLOCK);
let noise = f32(64u - LOG_FRACTION_BITS) - log2(clamp(variate.yx,vec2(LEAST_VARIATE),vec2(63.0)));
return vec2<u32>(noise * f32(1u << FRACTION_BITS)) + vec2(0u,2u * SCORE_MARGIN) - SCORE_MARGIN;
}

fn own_ceiling(own_bits:u32) -> u32 {
let ceiling = noise_ceiling(own_bits);
return ceiling - select(countTrailingZeros(BLOCK) << FRACTION_BITS,0u,ceiling == FAR);
}

fn float_weights(scale:FloatScale,keys:vec4<u32>,counts:vec4<bool>) -> vec4<f32> {
return select(vec4(0.0),exp2(-float_distances(scale,keys)),counts);
}

const LARGEST_ROUGH_LOGIT = f32(1u << 15u);

const LEAST_ROUGH_RATE = 1.0 / f32(1u << 7u);

const LAST_PLACE = 1.0 / f32(1u << 23u);

const ROUNDING_MARGIN = 256.0 * LAST_PLACE;

const TILE_MARGIN = 2.0 * LAST_PLACE;

const LOGIT_MARGIN = 4.0 * LAST_PLACE;

const FLUSH_MARGIN = 0.0;

fn rough_logits(raw:vec4<u32>) -> vec4<f32> {
return bitcast<vec4<f32>>(raw);
}

fn rough_weights(raw:vec4<u32>,first:f32,rate:f32) -> vec4<f32> {
return exp2(fma(rough_logits(raw),vec4(rate),vec4(-first * rate)));
}

fn rough_margin_bits(row:Row,first:f32,rate:f32) -> u32 {
let size = min(abs(first),LARGEST_ROUGH_LOGIT);
let share_near_zero = min(f32(row.vocab) * exp2(1.0 - min(size * rate,64.0)),1.0);
let margin = ROUNDING_MARGIN + f32(row.tiles) * TILE_MARGIN + rate * (size * LOGIT_MARGIN + share_near_zero * FLUSH_MARGIN);
let is_sound = (abs(first) < LARGEST_ROUGH_LOGIT) & (rate >= LEAST_ROUGH_RATE) & (margin < 1.0 / 8.0);
return select(0u,126u - (bitcast<u32>(margin) >> 23u),is_sound);
}

fn fixed_mass(mass:f32) -> U64 {
let value = real_from_key(key_of(bitcast<u32>(mass)));
return shr64(U64(0u,value.mantissa),u32(min(32 - i32(WEIGHT_BITS) - value.exponent,63)));
}

const LEAST_PASSING = 3.0;

const BAR_STEP = 3.0;

var<workgroup> queue:array<u32,QUEUE>;

var<workgroup> queue_length:atomic<u32>;

struct DrawInputs {
row:Row,
ceilings:u32,
kept:Interval,
scale:Scale,
floats:FloatScale,
noise:Noise
}

fn draw_inputs_new(row:Row,ceilings:u32,kept:Interval,scale:Scale,noise:Noise) -> DrawInputs {
return DrawInputs(row,ceilings,cut_at(kept,floor_of(scale.near)),scale,float_scale_new(scale),noise);
}

struct Contender {
at:Place,
low:u32,
high:u32,
others:u32
}

struct Bounds {
scores:Span,
mass:f32
}

fn block_bounds(inputs:DrawInputs,tile:u32,thread:u32) -> Bounds {
let maxima = load_span(inputs.row.maxima,inputs.row.tiles,tile,thread);
let ceilings = load_span(inputs.ceilings,inputs.row.tiles,tile,thread);
let open = blocks_reaching(maxima,inputs.kept.floor,tile,thread) & low_bits(inputs.row.tiles - tile);
let floats = inputs.floats;
let scores = Span(select(vec4(0u),score_ceilings(floats,maxima[0],ceilings[0]),unpack_flags(open,0u)),select(vec4(0u),score_ceilings(floats,maxima[1],ceilings[1]),unpack_flags(open,4u)),select(vec4(0u),score_ceilings(floats,maxima[2],ceilings[2]),unpack_flags(open,8u)),select(vec4(0u),score_ceilings(floats,maxima[3],ceilings[3]),unpack_flags(open,12u)));
let weights = float_weights(floats,maxima[0],unpack_flags(open,0u)) + float_weights(floats,maxima[1],unpack_flags(open,4u)) + float_weights(floats,maxima[2],unpack_flags(open,8u)) + float_weights(floats,maxima[3],unpack_flags(open,12u));
return Bounds(scores,float_sum4(weights));
}

fn listed_mass(inputs:DrawInputs,thread:u32) -> f32 {
var weights = vec4(0.0);
for (var index = thread; index < quads_in(inputs.kept.listed); index += THREADS) {
let keys = list_keys(inputs.kept.list,inputs.kept.listed,index);
weights += float_weights(inputs.floats,keys,keys >= vec4(key_at(inputs.kept.floor)));
}
return float_sum4(weights);
}

fn bar_for(mass:f32,log_passing:f32) -> u32 {
let noise = f32(64u - LOG_FRACTION_BITS) + log2(max(mass,1.0) * log(2.0)) - log_passing;
return FAR + u32(max(noise,0.0) * f32(1u << FRACTION_BITS));
}

fn nth_place(inputs:DrawInputs,index:u32) -> Place {
var at:Place;
if index < inputs.kept.listed {
at = load_place(inputs.kept.list,index);
}
else {
at = visible_place(inputs.row,index - inputs.kept.listed);
}
return at;
}

struct Cursor {
group:u32,
first_index:u32,
hits:u32
}

fn next_hits(inputs:DrawInputs,sweep:Sweep,group:u32,bar:u32) -> Cursor {
let floor = key_at(inputs.kept.floor);
var next = Cursor(group + THREADS,4u * group,0u);
if group < quads_in(sweep.listed) {
let quad = list_quad(sweep.list,sweep.listed,group);
let at = inputs.ceilings + min(quad_tokens(quad),vec4(inputs.row.vocab - 1u)) / BLOCK;
let ceilings = vec4(scratch[at.x],scratch[at.y],scratch[at.z],scratch[at.w]);
next.hits = pack_flags((score_ceilings(inputs.floats,quad.keys,ceilings) >= vec4(bar)) & (quad.keys >= vec4(floor)),0u);
}
else {
let token = open_token(sweep,group);
let least = least_contending_key(inputs.floats,scratch[inputs.ceilings + token / BLOCK],bar);
next.first_index = inputs.kept.listed + token;
next.hits = row_hits(row_group(inputs.row,token),threshold_new(max(least,floor)));
}
return next;
}

fn fill_queue(inputs:DrawInputs,sweep:Sweep,start:Cursor,bar:u32) -> Cursor {
var cursor = start;
var slot = 0u;
while (((cursor.hits != 0u) | (cursor.group < sweep.groups)) & (slot <= QUEUE)) {
if cursor.hits == 0u {
cursor = next_hits(inputs,sweep,cursor.group,bar);
}
if cursor.hits != 0u {
slot = atomicAdd(&queue_length,countOneBits(cursor.hits));
for (; (cursor.hits != 0u) & (slot < QUEUE); slot++) {
queue[slot] = cursor.first_index + firstTrailingBit(cursor.hits);
cursor.hits &= cursor.hits - 1u;
}
slot += u32(cursor.hits != 0u);
}
}
return cursor;
}

fn consider(inputs:DrawInputs,best:Contender,at:Place,bar:u32,thread:u32) -> Contender {
let token = token_at(at);
let ceiling = scratch[inputs.ceilings + token / BLOCK];
let own_bits = random_bits(inputs.noise,STREAM_TOKEN + token).y;
let distance = distance_of(inputs.scale,key_at(at));
let most = score(distance,select(own_ceiling(own_bits),ceiling,token % BLOCK == ceiling % BLOCK));
var updated = best;
if (most >= bar) & is_inside(at,inputs.kept) {
let range = (FAR - distance) + noise_range(token,ceiling,own_bits);
let low = (max(range.x,THREADS) / THREADS - 1u) * THREADS + thread;
let wins = low > best.low;
let others = max(best.others,select(range.y,best.high,wins));
updated = Contender(select(best.at,at,wins),max(low,best.low),select(best.high,range.y,wins),others);
}
return updated;
}

fn exact_winner(inputs:DrawInputs,own:Place,leading:u32,is_exhaustive:bool,thread:u32) -> Place {
let count = select(0u,inputs.kept.listed + inputs.kept.has_row * inputs.row.vocab,is_exhaustive);
var best = U64_ZERO;
var best_score = 0u;
for (var index = thread; index < count + THREADS; index += THREADS) {
var at = own;
if index < count {
at = nth_place(inputs,index);
}
if is_inside(at,inputs.kept) {
let distance = distance_of(inputs.scale,key_at(at));
if score(distance,scratch[inputs.ceilings + token_at(at) / BLOCK]) >= leading {
let exact = score(distance,token_noise(inputs.noise,token_at(at)));
best = select(best,at,(exact > best_score) | ((exact == best_score) & less64(best,at)));
best_score = max(best_score,exact);
}
}
}
return workgroup_max64(select(U64_ZERO,best,best_score == workgroup_max(best_score,thread)),0u,thread).xy;
}

struct MassEstimate {
log_passing:f32,
has_tile_mass:bool,
tile_mass:f32
}

fn mass_estimate_new(rows:u32,has_tile_mass:bool,tile_mass:f32) -> MassEstimate {
return MassEstimate(log2(LEAST_PASSING + log(f32(rows))),has_tile_mass,select(0.0,tile_mass,has_tile_mass));
}

fn gumbel_max(inputs:DrawInputs,estimate:MassEstimate,thread:u32) -> Place {
var log_passing = estimate.log_passing;
var own:Contender;
var own_mass = listed_mass(inputs,thread) + estimate.tile_mass;
var bounds:Bounds;
var weighed_tiles = select(0u,NONE,estimate.has_tile_mass);
var leading = 0u;
var known_score = 0u;
var guess = 0u;
var sweep = sweep_new(inputs.row,inputs.kept);
var cursor:Cursor;
var is_batch_done = true;
loop {
if thread == 0u {
atomicExchange(&queue_length,0u);
}
if agreed(is_batch_done,thread) {
if sweep.is_fresh & (sweep.tile < sweep.tiles) {
bounds = block_bounds(inputs,sweep.tile,thread);
own_mass += select(0.0,bounds.mass,sweep.tile >= weighed_tiles);
weighed_tiles = max(weighed_tiles,sweep.tile + SPAN_TILES);
}
guess = bar_for(workgroup_float_sum(own_mass,thread),log_passing);
sweep = open_batch(sweep,span_hits(bounds.scores,max(known_score,guess)),thread);
cursor = Cursor(thread,0u,0u);
}
let bar = max(known_score,guess);
cursor = fill_queue(inputs,sweep,cursor,bar);
workgroupBarrier();
let wanted = atomicLoad(&queue_length);
for (var slot = thread; slot < min(wanted,QUEUE); slot += THREADS) {
own = consider(inputs,own,nth_place(inputs,queue[slot]),bar,thread);
}
leading = workgroup_max(own.low,thread);
known_score = max(known_score,leading);
is_batch_done = wanted <= QUEUE;
let is_over = is_batch_done & (sweep.tile >= sweep.tiles);
if agreed(is_over & ((known_score >= guess) | (guess == FAR)),thread) {
break;
}
if is_over {
log_passing += BAR_STEP;
own = Contender(U64_ZERO,0u,0u,0u);
sweep = sweep_new(inputs.row,inputs.kept);
}
}
let is_ahead = own.low == leading;
let doubt = select(u32(!is_ahead & (own.high >= leading)),2u,own.others >= leading);
var best = workgroup_max64(select(U64_ZERO,own.at,is_ahead),doubt,thread);
if agreed(best.z != 0u,thread) {
best = vec3(exact_winner(inputs,own.at,leading,best.z == 2u,thread),0u);
}
return best.xy;
}

struct Quad {
ids:vec4<u32>,
keys:vec4<u32>
}

fn quads_in(listed:u32) -> u32 {
return (listed + 3u) / 4u;
}

fn key_address(list:u32,index:u32) -> u32 {
return list + index + (index & ~(LIST_RUN - 1u));
}

fn four_words(at:u32) -> vec4<u32> {
return vec4(scratch[at],scratch[at + 1u],scratch[at + 2u],scratch[at + 3u]);
}

fn list_keys(list:u32,listed:u32,quad:u32) -> vec4<u32> {
return select(vec4(KEY_MASKED),four_words(key_address(list,4u * quad)),LANES < vec4(listed - 4u * quad));
}

fn list_quad(list:u32,listed:u32,quad:u32) -> Quad {
return Quad(four_words(key_address(list,4u * quad) + LIST_RUN),list_keys(list,listed,quad));
}

fn load_place(list:u32,index:u32) -> Place {
let at = key_address(list,index);
return Place(scratch[at + LIST_RUN],scratch[at]);
}

fn quad_tokens(quad:Quad) -> vec4<u32> {
return ~quad.ids >> vec4(ID_SHIFT);
}

fn is_inside(at:Place,kept:Interval) -> bool {
return !less64(at,kept.floor) & !less64(kept.first,at) & (at.x != kept.excluded);
}

const BLOCK_GROUPS = BLOCK / GROUP;

const BATCH_BLOCKS = OPEN_BLOCKS;

var<workgroup> open_blocks:array<u32,BATCH_BLOCKS>;

var<workgroup> open_count:atomic<u32>;

alias Span = array<vec4<u32>,SPAN_TILES / 4u>;

fn span_quad(words:u32,tiles:u32,first_tile:u32) -> vec4<u32> {
let at = words + min(vec4(first_tile) + LANES,vec4(tiles - 1u)) * THREADS;
return vec4(scratch[at.x],scratch[at.y],scratch[at.z],scratch[at.w]);
}

fn load_span(words:u32,tiles:u32,first_tile:u32,thread:u32) -> Span {
let own = words + thread;
return Span(span_quad(own,tiles,first_tile),span_quad(own,tiles,first_tile + 4u),span_quad(own,tiles,first_tile + 8u),span_quad(own,tiles,first_tile + 12u));
}

fn span_hits(span:Span,least:u32) -> u32 {
let bound = vec4(least);
return pack_flags(span[0] >= bound,0u) | pack_flags(span[1] >= bound,4u) | pack_flags(span[2] >= bound,8u) | pack_flags(span[3] >= bound,12u);
}

fn blocks_reaching(maxima:Span,floor:Place,first_tile:u32,thread:u32) -> u32 {
var hits = span_hits(maxima,key_at(floor));
if floor.x != 0u {
let tiles_until = (token_at(floor) / BLOCK + THREADS - thread) / THREADS;
hits &= span_hits(maxima,key_at(floor) + 1u) | low_bits(tiles_until - min(first_tile,tiles_until));
}
return hits;
}

struct Sweep {
list:u32,
listed:u32,
unread:u32,
tile:u32,
tiles:u32,
is_fresh:bool,
hits:u32,
groups:u32
}

fn sweep_new(row:Row,kept:Interval) -> Sweep {
return Sweep(kept.list,0u,kept.listed,0u,row.tiles * kept.has_row,true,0u,0u);
}

fn open_batch(sweep:Sweep,hits:u32,thread:u32) -> Sweep {
var left = select(sweep.hits,hits & low_bits(sweep.tiles - sweep.tile),sweep.is_fresh);
if thread == 0u {
atomicExchange(&open_count,0u);
}
workgroupBarrier();
if left != 0u {
var slot = atomicAdd(&open_count,countOneBits(left));
while ((left != 0u) & (slot < BATCH_BLOCKS)) {
open_blocks[slot] = (sweep.tile + firstTrailingBit(left)) * THREADS + thread;
left &= left - 1u;
slot++;
}
}
workgroupBarrier();
let wanted = atomicLoad(&open_count);
let fits = wanted <= BATCH_BLOCKS;
let groups = quads_in(sweep.unread) + min(wanted,BATCH_BLOCKS) * BLOCK_GROUPS;
return Sweep(sweep.list,sweep.unread,0u,sweep.tile + select(0u,SPAN_TILES,fits),sweep.tiles,fits,left,groups);
}

fn next_batch(sweep:Sweep,row:Row,floor:Place,thread:u32) -> Sweep {
var hits = 0u;
if sweep.is_fresh & (sweep.tile < sweep.tiles) {
hits = blocks_reaching(load_span(row.maxima,row.tiles,sweep.tile,thread),floor,sweep.tile,thread);
}
return open_batch(sweep,hits,thread);
}

fn open_token(sweep:Sweep,index:u32) -> u32 {
let item = index - quads_in(sweep.listed);
return open_blocks[item / BLOCK_GROUPS] * BLOCK + item % BLOCK_GROUPS * GROUP;
}

fn is_swept(sweep:Sweep,thread:u32) -> bool {
return agreed(sweep.tile >= sweep.tiles,thread);
}

const GROUP = BLOCK / 2u;

struct Group {
token:u32,
visible:u32,
front:Octet,
back:Octet
}

fn row_group(row:Row,token:u32) -> Group {
return Group(token,visible_from(row,token) & low_bits(GROUP),raw_octet(row,token),raw_octet(row,token + OCTET));
}

struct Threshold {
key:u32,
low:u32,
span:u32
}

fn threshold_new(key:u32) -> Threshold {
let magnitude = min(narrow_magnitude(abs_diff(key,KEY_ZERO)),RAW_INFINITY);
let is_positive = key > KEY_ZERO;
let span = select(SIGN + min(magnitude,RAW_INFINITY - 1u),RAW_INFINITY - magnitude,is_positive);
return Threshold(key,select(0u,magnitude,is_positive),span);
}

fn passes(threshold:Threshold,raw:vec4<u32>) -> vec4<bool> {
return raw - threshold.low <= vec4(threshold.span);
}

fn octet_hits(threshold:Threshold,raw:Octet,shift:u32) -> u32 {
return pack_flags(passes(threshold,raw.front),shift) | pack_flags(passes(threshold,raw.back),shift + 4u);
}

fn row_hits(group:Group,threshold:Threshold) -> u32 {
return (octet_hits(threshold,group.front,0u) | octet_hits(threshold,group.back,OCTET)) & group.visible;
}

fn mul_fraction(value:i32,fraction:u32) -> i32 {
let high = value >> 16u;
return high * i32(fraction >> 16u) + ((high * i32(fraction & 65535u)) >> 16u) + i32(((u32(value) & 65535u) * (fraction >> 16u)) >> 16u);
}

fn neg_log2(fraction:U64) -> U64 {
let halvings = leading_zeros64(sub64(fraction,U64_ONE));
let shortfall = sub64(U64_ZERO,shl64(fraction,halvings));
let x = (shortfall.y << 1u) & ~255u;
var slope = LOG2_TERM_1 + mul_fraction(LOG2_TERM_0,x);
slope = LOG2_TERM_2 + mul_fraction(slope,x);
slope = LOG2_TERM_3 + mul_fraction(slope,x);
slope = LOG2_TERM_4 + mul_fraction(slope,x);
slope = LOG2_TERM_5 + mul_fraction(slope,x);
slope = LOG2_TERM_6 + mul_fraction(slope,x);
slope = LOG2_TERM_7 + mul_fraction(slope,x);
let rest = shr64(mul64(shortfall,u32(slope)).yz,62u - LOG_FRACTION_BITS);
return U64(rest.x,rest.y + (halvings << (LOG_FRACTION_BITS - 32u)));
}

fn mass_share(share_key:u32,mass:U64) -> U64 {
let share = real_from_key(share_key);
let product = mul64(mass,share.mantissa);
let high = U64(shr64(product.xy,31u).x,shr64(product.yz,31u).x);
let shift = u32(-31 - share.exponent);
let whole = select(shr64(high,shift & 63u),U64_ZERO,shift > 63u);
let inexact = ((product.x & ~SIGN) != 0u) | any(shl64(whole,shift & 63u) != high);
return add64(whole,U64(u32(inexact),0u));
}

fn finish_row(header:Header,task:DrawTask,record:SequenceRecord,late:bool,kept:Interval,winner:Place,thread:u32) {
let view = task.view;
var outcome = RowResult(kept.reading.x,kept.reading.y & ~STATUS_FORCED_BIT,kept.mu,0u);
if can_draw(kept.reading) {
outcome.value = token_at(winner);
outcome.status |= STATUS_DREW_BIT;
}
if has(view.flags,FLAG_STOPS) {
let depth = count_bits64(ancestors_of(view.ids - task.draw_row * ROW_IDS_WORDS,task.draw_row));
let position = record.progress.length + depth - record.progress.prompt;
let stops = stop_status(view,record.program,position,token_of(outcome),thread);
outcome.status |= select(standing_status(view),stops,has_drawn(outcome));
storageBarrier();
}
if has(view.flags,FLAG_COMMITS) & !late & (thread == 0u) {
outcome.mu = record.progress.mu;
outcome = settled(record,0u,outcome);
record_token(task.sequence,record,outcome);
record_progress(task.sequence,record,outcome);
give_token(header.tokens,task.step_row,outcome);
scratch[task.last_token] = token_of(outcome);
give_slot(task.slot,task.sequence,record,select(NONE,outcome.value,has_drawn(outcome)),outcome.position,header.vocab);
}
if thread == 0u {
store_row_result(view.outcome,outcome);
}
}

fn bytes_before(end:u32) -> u32 {
let shift = end % 4u * 8u;
return (state[end / 4u - 1u] >> shift) | ((state[end / 4u] << 1u) << (31u - shift));
}

fn ends_like(program:Program,letter:u32,bytes:u32,count:u32) -> bool {
return ((state[program.letters.start + letter] ^ bytes) >> (32u - 8u * min(count,4u))) == 0u;
}

fn spells(program:Program,lookback:u32,newest:vec2<u32>,letter:u32,number:u32) -> bool {
let count = min(newest.y - newest.x,number);
var matches = (count == number) | has_finding(lookback,letter - min(count,letter));
for (var done = 0u; matches & (done < count); done += 4u) {
matches = ends_like(program,letter - done,bytes_before(newest.y - done),count - done);
}
return matches;
}

const LENGTH_BITS = 12u;

fn match_strings(program:Program,lookback:u32,token:u32,may_stop:bool,thread:u32) -> vec2<u32> {
let letters = program.letters;
let lasts = program.last_letters;
let text = text_of(program,token);
let inner = max(text.y - text.x,1u) - 1u;
var found = vec2(0u);
for (var item = thread; item < letters.count + lasts.count * inner; item += THREADS) {
var letter = item;
var after = 0u;
if item >= letters.count {
letter = state[lasts.start + (item - letters.count) / inner];
after = (item - letters.count) % inner + 1u;
}
let facts = facts_of_letter(program,letter);
let number = letter_number(facts);
let length = select(0u,number,spells(program,lookback,vec2(text.x,text.y - after),letter,number));
let rating = (((after << LENGTH_BITS) | length) << STRING_INDEX_BITS) | (~facts & low_bits(STRING_INDEX_BITS));
let whole = vec2(0u,select(0u,rating,may_stop & (length != 0u)));
found = max(found,select(vec2(length,0u),whole,has(facts,LETTER_IS_LAST)));
}
return found;
}

fn is_thought(lookback:u32,token:u32) -> bool {
let at = lookback + LOOKBACK_MARKERS;
let is_own_marker = any(vec2(scratch[at],scratch[at + 1u]) == vec2(token));
let is_other_end = any(vec4(scratch[at + 2u],scratch[at + 3u],scratch[at + 4u],scratch[at + 5u]) == vec4(token));
return is_own_marker | ((scratch[lookback + LOOKBACK_IS_THINKING] != 0u) & !is_other_end);
}

fn standing_status(view:View) -> u32 {
var held = 0u;
if has(view.flags,FLAG_STOP_STRINGS) {
held = scratch[lookback_of(view) + LOOKBACK_HELD];
}
return held << STATUS_BYTES_SHIFT;
}

fn stop_status(view:View,program:Program,position:u32,token:u32,thread:u32) -> u32 {
let tokens = program.stop_tokens;
let runs = program.stop_sequences;
let lookback = lookback_of(view);
let may_stop = position >= program.min_tokens;
var in_thought = false;
if has(view.flags,FLAG_THINKS) {
in_thought = is_thought(lookback,token);
}
var meets = 0u;
for (var index = thread; index < program.pause_tokens.count; index += THREADS) {
meets = select(meets,MEETS_PAUSE,state[program.pause_tokens.start + index] == token);
}
for (var index = thread; may_stop & (index < program.pattern_sizes); index += THREADS) {
meets = select(meets,MEETS_REPETITION,scratch[lookback + LOOKBACK_PATTERNS + index] == token);
}
for (var index = thread; index < tokens.count; index += THREADS) {
meets = select(meets,MEETS_STOP,state[tokens.start + index] == token);
}
for (var run = thread; may_stop & !in_thought & (run < runs.count); run += THREADS) {
meets = select(meets,MEETS_STOP,(last_of_run(runs,run) == token) & !has_finding(lookback + LOOKBACK_RUNS,run));
}
if has(view.flags,FLAG_GRAMMAR) {
meets = select(meets,MEETS_STOP,has_verdict(view,VERDICTS_FINISHING,token));
}
var own = vec2(0u);
if has(view.flags,FLAG_STOP_STRINGS) & !in_thought {
own = match_strings(program,lookback,token,may_stop,thread);
}
let best = workgroup_max64(own,meets,thread);
let found = best.y >> STRING_INDEX_BITS;
let trim = (found >> LENGTH_BITS) + (found & low_bits(LENGTH_BITS));
let string = (trim << STRING_INDEX_BITS) | (~best.y & low_bits(STRING_INDEX_BITS));
let met = select(vec2(best.z,select(best.x,0u,best.z == MEETS_STOP)),vec2(MEETS_STOP,string),best.y != 0u);
return (met.x << STATUS_MEETS_SHIFT) | (met.y << STATUS_BYTES_SHIFT) | select(0u,STATUS_THOUGHT_BIT,in_thought);
}

fn lookback_of(view:View) -> u32 {
return view.row_state + ROW_STATE_WORDS;
}

fn has_finding(lookback:u32,index:u32) -> bool {
return has(scratch[lookback + index / 32u],1u << (index % 32u));
}

fn verdicts_of(view:View) -> u32 {
return scratch[lookback_of(view) + LOOKBACK_VERDICTS];
}

fn has_verdict(view:View,which:u32,token:u32) -> bool {
return has(scratch[scratch[verdicts_of(view) + which] + token / BLOCK],1u << (token % BLOCK));
}

fn logits_word(index:u32) -> u32 {
return source[index];
}

fn raw_octet(row:Row,token:u32) -> Octet {
let last = (row.start + row.vocab - 1u) / 2u;
let at = min(vec4((row.start + token) / 2u) + LANES,vec4(last));
let words = vec4(source[at.x],source[at.y],source[at.z],source[at.w]);
let next = vec4(words.yzw,source[min(at.w + 1u,last)]);
let pairs = select(words,(words >> vec4(16u)) | (next << vec4(16u)),row.start % 2u == 1u);
return Octet(split_halves(pairs.xy),split_halves(pairs.zw));
}

const RAW_FRACTION_BITS = 26u;

fn widen(raw:u32) -> u32 {
return widen_f16(raw);
}

fn narrow_magnitude(magnitude:u32) -> u32 {
const REBIAS = 127u - 15u;
let parts = f32_parts(min(magnitude,(REBIAS + 31u) << 23u));
let dropped = min(REBIAS + 1u - min(parts.y,REBIAS + 1u),31u);
let significand = (parts.x << 3u) >> dropped;
let sticky = u32((significand << dropped) != (parts.x << 3u));
return ((max(parts.y,REBIAS + 1u) - (REBIAS + 1u)) << 26u) + (significand | sticky);
}

fn widen_f16(word:u32) -> u32 {
let magnitude = (word >> 16u) & 32767u;
let subnormal = max(bitcast<u32>(f32(i32(magnitude))),24u << 23u) - (24u << 23u);
let normal = (magnitude << 13u) + select(112u << 23u,224u << 23u,magnitude >= 31744u);
return select(normal,subnormal,magnitude < 1024u) | (word & SIGN);
}

const FLUSH_MARGIN = 1.0 / f32(1u << 13u);

fn rough_logits(raw:vec4<u32>) -> vec4<f32> {
return vec4(unpack2x16float(raw.x).y,unpack2x16float(raw.y).y,unpack2x16float(raw.z).y,unpack2x16float(raw.w).y);
}

fn raw_logit(row:Row,token:u32) -> u32 {
return logits_word(row.start + min(token,row.vocab - 1u));
}

fn raw_octet(row:Row,token:u32) -> Octet {
let at = min(vec2((row.start + token) / 4u) + LANES.xy,vec2((row.start + row.vocab - 1u) / 4u));
return Octet(source_vectors[at.x],source_vectors[at.y]);
}

fn raw_quad(row:Row,token:u32) -> vec4<u32> {
let at = min(vec4(row.start + token) + LANES,vec4(row.start + row.vocab - 1u));
return vec4(logits_word(at.x),logits_word(at.y),logits_word(at.z),logits_word(at.w));
}

fn raw_octet(row:Row,token:u32) -> Octet {
return Octet(raw_quad(row,token),raw_quad(row,token + 4u));
}

var<workgroup> first_id:atomic<u32>;

var<workgroup> gathered:atomic<u32>;

var<workgroup> borderline:array<u32,MOST_BORDERLINE>;

var<workgroup> borderline_count:atomic<u32>;

fn sweep_range(row:Row,kept:Interval,search:Search,task:DrawTask,thread:u32) {
if thread == 0u {
atomicExchange(&first_id,0u);
atomicExchange(&gathered,0u);
atomicExchange(&borderline_count,0u);
}
clear_counts(thread);
let threshold = threshold_new(key_at(search.low));
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,search.low,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
for (var hits = group_hits(group,threshold); hits != 0u; hits &= hits - 1u) {
let lane = firstTrailingBit(hits);
let at = group_place(group,lane);
if key_at(at) == key_at(kept.first) {
atomicMax(&first_id,at.x);
}
if less64(search.high,at) {
let slot = atomicAdd(&gathered,1u);
if slot < task.k {
store_place(task.list,slot,at);
}
}
else if !less64(at,search.low) {
let slot = atomicAdd(&borderline_count,1u);
if slot < MOST_BORDERLINE {
borderline[slot] = group_handle(group,lane);
}
atomicAdd(&bin_counts[bin_of(search,at)],1u);
}
}
}
if is_swept(sweep,thread) {
break;
}
}
}

alias Own = array<Place,MOST_BORDERLINE / THREADS>;

fn thinned(start:Search,held:Own,count:u32,vocab:u32,thread:u32) -> Search {
var own = held;
var search = start;
search.tokens = count;
while (agreed(search.tokens > THREADS,thread)) {
var keys = vec2(0u);
for (var index = 0u; index * THREADS < count; index++) {
keys = max(keys,select(vec2(0u),vec2(key_at(own[index]),~key_at(own[index])),is_searched(search,own[index])));
}
keys = workgroup_max64(U64(0u,keys.x),keys.y,thread).yz;
search = search_new(max64(search.low,place(~keys.y,vocab - 1u)),min64(search.high,place(keys.x,0u)),search.needed);
clear_counts(thread);
for (var index = 0u; index * THREADS < count; index++) {
if is_searched(search,own[index]) {
atomicAdd(&bin_counts[bin_of(search,own[index])],1u);
}
}
workgroupBarrier();
search = narrow(search,counted_bin(thread),thread);
}
return search;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let maxima = load_span(row.maxima,row.tiles,0u,thread);
var kept = whole_row(view,thread);
let guess = guess_rank(row,kept,maxima,task.k,thread);
var search = search_new(floor_of(guess.x),min64(Place(ALL_BITS,guess.y),kept.first),U64_ZERO);
var before = 0u;
var count = 0u;
loop {
sweep_range(row,kept,search,task,thread);
before = atomicLoad(&gathered);
count = atomicLoad(&borderline_count);
let is_too_low = before >= task.k;
let is_too_high = (before + count < task.k) & less64(kept.floor,search.low);
if agreed(!is_too_low & !is_too_high & (count <= MOST_BORDERLINE),thread) {
break;
}
search.needed = U64(min(task.k - before,count),0u);
let narrowed = narrow(search,counted_bin(thread),thread);
if is_too_low {
search = search_new(add64(search.high,U64_ONE),kept.first,U64_ZERO);
}
else if is_too_high {
search = search_new(kept.floor,sub64(search.low,U64_ONE),U64_ZERO);
}
else {
search = narrowed;
kept.floor = search.low;
}
storageBarrier();
}
let listed = min(before + count,task.k);
var held:Own;
for (var index = 0u; index * THREADS + thread < count; index++) {
held[index] = place_of_handle(row,borderline[index * THREADS + thread]);
}
if thread == 0u {
atomicExchange(&borderline_count,0u);
}
search.needed = U64(listed - before,0u);
search = thinned(search,held,count,row.vocab,thread);
for (var index = 0u; index * THREADS + thread < count; index++) {
if less64(search.high,held[index]) {
store_place(task.list,atomicAdd(&gathered,1u),held[index]);
}
else if is_searched(search,held[index]) {
let slot = atomicAdd(&borderline_count,1u);
pair_slots[slot / 4u][slot % 4u] = held[index];
}
}
clear_counts(thread);
count = search.tokens;
let slot_bits = firstLeadingBit(max(count,2u) - 1u) + 1u;
let slot = thread & low_bits(slot_bits);
let own = pair_slots[slot / 4u][slot % 4u];
var ahead = 0u;
for (var other = thread >> slot_bits; other < count; other += THREADS >> slot_bits) {
ahead += u32(less64(own,pair_slots[other / 4u][other % 4u]));
}
atomicAdd(&bin_counts[slot],ahead);
workgroupBarrier();
let rank = listed - search.needed.x + atomicLoad(&bin_counts[thread]);
if (thread < count) & (rank < task.k) {
store_place(task.list,rank,own);
}
kept.first.x = atomicLoad(&first_id);
kept.floor = min64(search.low,kept.first);
save_interval(view,in_list(kept,task.list,listed),thread);
}

const MOST_BORDERLINE = 1024u;

struct Search {
low:vec2<u32>,
high:vec2<u32>,
needed:vec2<u32>,
shift:u32,
tokens:u32
}

struct Bin {
count:u32,
amount:vec2<u32>
}

var<workgroup> pair_slots:array<array<U64,4>,THREADS / 4u>;

struct PrefixSum {
before:U64,
total:U64
}

fn join_runs(sum:PrefixSum,shift:u32,thread:u32) -> PrefixSum {
let run = (thread >> shift) % 4u;
let group = ((thread >> (shift + 2u)) << shift) | (thread & low_bits(shift));
workgroupBarrier();
pair_slots[group][run] = sum.total;
workgroupBarrier();
let runs = pair_slots[group];
let front = add64(runs[0],runs[1]);
let partner = select(U64_ZERO,select(runs[0],runs[2],run > 1u),run % 2u == 1u);
let before = add64(select(U64_ZERO,front,run > 1u),partner);
return PrefixSum(add64(sum.before,before),add64(front,add64(runs[2],runs[3])));
}

fn prefix_sum(value:U64,thread:u32) -> PrefixSum {
let of_16 = join_runs(join_runs(PrefixSum(U64_ZERO,value),0u,thread),2u,thread);
return join_runs(join_runs(of_16,4u,thread),6u,thread);
}

const BATCH_BLOCKS = OPEN_BLOCKS / 2u;

fn span_max(span:Span) -> u32 {
return max4(max(max(span[0],span[1]),max(span[2],span[3])));
}

fn batch_group(sweep:Sweep,row:Row,index:u32) -> Group {
var group:Group;
if index < quads_in(sweep.listed) {
group = list_group(sweep.list,sweep.listed,index);
}
else {
group = row_group(row,open_token(sweep,index));
}
return group;
}

fn in_list(kept:Interval,list:u32,listed:u32) -> Interval {
var moved = kept;
moved.list = list;
moved.listed = listed;
moved.has_row = 0u;
return moved;
}

struct Axis {
top:f32,
bins_per_unit:f32
}

const LARGEST_ON_AXIS = f32(1u << 30u);

const BIN_MARGIN = 1.0 / 16.0;

fn logit_on_axis(key:u32) -> f32 {
return clamp(bitcast<f32>(key_to_bits(max(key,KEY_LOWEST))),-LARGEST_ON_AXIS,LARGEST_ON_AXIS);
}

fn axis_new(top:u32,bottom:u32,bins:f32) -> Axis {
return Axis(logit_on_axis(top),bins / max(logit_on_axis(top) - logit_on_axis(bottom),1.0 / LARGEST_ON_AXIS));
}

fn key_on_axis(axis:Axis,bins:f32) -> u32 {
return max(key_of(bitcast<u32>(axis.top - bins / axis.bins_per_unit)),KEY_LOWEST);
}

fn count_logit(axis:Axis,logit:f32,counts:bool) {
if counts {
atomicAdd(&bin_counts[min(u32((axis.top - logit) * axis.bins_per_unit),THREADS - 1u)],1u);
}
}

fn count_logits(axis:Axis,logits:vec4<f32>,counts:vec4<bool>) {
count_logit(axis,logits.x,counts.x);
count_logit(axis,logits.y,counts.y);
count_logit(axis,logits.z,counts.z);
count_logit(axis,logits.w,counts.w);
}

fn count_keys(axis:Axis,keys:vec4<u32>,counts:vec4<bool>) {
count_logits(axis,key_logits(keys),counts);
}

fn bin_of_rank(k:u32,thread:u32) -> u32 {
workgroupBarrier();
let count = atomicLoad(&bin_counts[thread]);
zero_cells(thread);
let sum = prefix_sum(U64(count,0u),thread);
let bin = max_in_zeroed_cells(select(0u,thread,(sum.before.x < k) & (sum.before.x + count >= k)));
return select(bin,THREADS,sum.total.x < k);
}

fn count_span(axis:Axis,maxima:Span,tiles:u32,least:u32) {
let hits = span_hits(maxima,least) & low_bits(tiles);
count_keys(axis,maxima[0],unpack_flags(hits,0u));
count_keys(axis,maxima[1],unpack_flags(hits,4u));
count_keys(axis,maxima[2],unpack_flags(hits,8u));
count_keys(axis,maxima[3],unpack_flags(hits,12u));
}

fn floor_from_maxima(row:Row,kept:Interval,first_span:Span,k:u32,thread:u32) -> u32 {
var maxima = first_span;
let own = span_max(maxima);
let least = min(~workgroup_max(select(0u,~own,own != KEY_MASKED),thread),key_at(kept.first));
let axis = axis_new(key_at(kept.first),least,f32(THREADS / 2u));
let bottom = key_on_axis(axis,f32(THREADS));
clear_counts(thread);
for (var tile = 0u; tile < kept.has_row * row.tiles; tile += SPAN_TILES) {
if tile != 0u {
maxima = load_span(row.maxima,row.tiles,tile,thread);
}
count_span(axis,maxima,row.tiles - tile,bottom);
}
for (var index = thread; index < quads_in(kept.listed); index += THREADS) {
let keys = list_keys(kept.list,kept.listed,index);
count_keys(axis,keys,keys >= vec4(bottom));
}
return key_on_axis(axis,f32(bin_of_rank(k,thread)) + 1.0 + BIN_MARGIN);
}

fn count_octet(axis:Axis,threshold:Threshold,raw:Octet) {
count_logits(axis,rough_logits(raw.front),passes(threshold,raw.front));
count_logits(axis,rough_logits(raw.back),passes(threshold,raw.back));
}

fn count_group(axis:Axis,threshold:Threshold,whole:Group) {
var group = whole;
if group.token == NONE {
count_keys(axis,group.front.front,group.front.front >= vec4(threshold.key));
}
else {
if group.visible != low_bits(GROUP) {
group.front = shown(group.front,group.visible);
group.back = shown(group.back,group.visible >> OCTET);
}
count_octet(axis,threshold,group.front);
count_octet(axis,threshold,group.back);
}
}

fn guess_rank(row:Row,kept:Interval,first_span:Span,k:u32,thread:u32) -> vec2<u32> {
let floor = floor_from_maxima(row,kept,first_span,k,thread);
let axis = axis_new(key_at(kept.first),floor,f32(THREADS));
let threshold = threshold_new(floor);
clear_counts(thread);
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,floor_of(floor),thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
count_group(axis,threshold,batch_group(sweep,row,index));
}
if is_swept(sweep,thread) {
break;
}
}
let bin = bin_of_rank(k,thread);
let low = select(key_on_axis(axis,f32(bin) + 1.0 + BIN_MARGIN),KEY_LOWEST,bin == THREADS);
return min(vec2(low,max(low,key_on_axis(axis,f32(bin) - BIN_MARGIN))),vec2(key_at(kept.first)));
}

const BIN_BITS = countTrailingZeros(THREADS);

var<workgroup> bin_counts:array<atomic<u32>,THREADS>;

var<workgroup> chosen_bin:array<atomic<u32>,4>;

fn search_new(low:U64,high:U64,needed:U64) -> Search {
let shift = max(64u - leading_zeros64(sub64(high,low)),BIN_BITS) - BIN_BITS;
return Search(low,high,needed,shift,NONE);
}

fn is_searched(search:Search,order:U64) -> bool {
return !less64(order,search.low) & !less64(search.high,order);
}

fn bin_of(search:Search,order:U64) -> u32 {
return shr64(sub64(search.high,order),search.shift).x;
}

fn narrow(search:Search,bin:Bin,thread:u32) -> Search {
let sum = prefix_sum(bin.amount,thread);
if less64(sum.before,search.needed) & !less64(add64(sum.before,bin.amount),search.needed) {
atomicExchange(&chosen_bin[0],sum.before.x);
atomicExchange(&chosen_bin[1],sum.before.y);
atomicExchange(&chosen_bin[2],thread);
atomicExchange(&chosen_bin[3],bin.count);
}
workgroupBarrier();
var next = search;
next.tokens = 0u;
next.needed = sub64(search.needed,sum.total);
if !less64(sum.total,search.needed) {
let high = sub64(search.high,shl64(U64(atomicLoad(&chosen_bin[2]),0u),search.shift));
let width = min64(sub64(high,search.low),sub64(shl64(U64_ONE,search.shift),U64_ONE));
let before = U64(atomicLoad(&chosen_bin[0]),atomicLoad(&chosen_bin[1]));
next = search_new(sub64(high,width),high,sub64(search.needed,before));
next.tokens = atomicLoad(&chosen_bin[3]);
}
return next;
}

fn clear_counts(thread:u32) {
atomicExchange(&bin_counts[thread],0u);
workgroupBarrier();
}

fn counted_bin(thread:u32) -> Bin {
let count = atomicLoad(&bin_counts[thread]);
return Bin(count,U64(count,0u));
}

fn store_place(list:u32,index:u32,own:Place) {
let at = key_address(list,index);
scratch[at + LIST_RUN] = own.x;
scratch[at] = own.y;
}

fn list_group(list:u32,listed:u32,index:u32) -> Group {
return Group(NONE,key_address(list,4u * index) + LIST_RUN,Octet(list_keys(list,listed,index),vec4(0u)),Octet());
}

fn group_hits(group:Group,threshold:Threshold) -> u32 {
var hits:u32;
if group.token == NONE {
hits = pack_flags(group.front.front >= vec4(threshold.key),0u);
}
else {
hits = row_hits(group,threshold);
}
return hits;
}

fn group_place(group:Group,lane:u32) -> Place {
var at:Place;
if group.token == NONE {
at = Place(scratch[group.visible + lane],component(group.front.front,lane));
}
else {
let front = select(group.front.front,group.back.front,has(lane,OCTET));
let back = select(group.front.back,group.back.back,has(lane,OCTET));
at = place(key_of(widen(component(select(front,back,has(lane,4u)),lane))),group.token + lane);
}
return at;
}

fn group_handle(group:Group,lane:u32) -> u32 {
return select(group.token,SIGN | group.visible,group.token == NONE) + lane;
}

fn place_of_handle(row:Row,found:u32) -> Place {
var at = place(raw_key(row,found),found);
if found >= SIGN {
at = Place(scratch[found - SIGN],scratch[found - SIGN - LIST_RUN]);
}
return at;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let late = is_late();
let kept = whole_row(task.view,thread);
finish_row(plan.header,task,record,late,kept,kept.first,thread);
}

var<workgroup> listed_count:atomic<u32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let kept = load_interval(view.interval);
if thread == 0u {
atomicExchange(&listed_count,0u);
}
let threshold = threshold_new(key_at(kept.floor));
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,kept.floor,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
for (var hits = group_hits(group,threshold); hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
if is_inside(at,kept) {
store_place(task.list,min(atomicAdd(&listed_count,1u),task.k - 1u),at);
}
}
}
if is_swept(sweep,thread) {
break;
}
}
save_interval(view,in_list(kept,task.list,min(atomicLoad(&listed_count),task.k)),thread);
}

struct Plan {
header:Header,
tasks:array<PassTask>
}

fn add_ends(totals:Totals,quad:Quad,counts:vec4<bool>) -> Totals {
var ends = totals;
for (var hits = pack_flags(counts,0u); hits != 0u; hits &= hits - 1u) {
let at = lane_place(quad,firstTrailingBit(hits));
ends = Totals(0u,max64(ends.sum,at),max64(ends.moment,~at));
}
return ends;
}

fn add_offsets(earlier:Totals,spread:Spread,mean:u32,keys:vec4<u32>,counts:vec4<bool>) -> Totals {
var totals = earlier;
for (var hits = pack_flags(counts,0u); hits != 0u; hits &= hits - 1u) {
let offset = spread_offset(spread,component(keys,firstTrailingBit(hits)));
totals.sum = add64(totals.sum,select(spread_square(offset,mean),U64(offset,0u),mean == NONE));
totals.count++;
}
return totals;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let job = task.job;
fill_step_powers(thread);
var kept = open_interval(view,thread);
let query = kept.query;
let scale = scale_of(kept);
var spread:Spread;
if job == MEASURE_MASS {
kept = cut_at(kept,floor_of(scale.near));
}
else if job != MEASURE_ENTROPY {
kept.floor = max64(kept.floor,floor_of(min(query.lowest_key,key_at(kept.first) + 1u)));
spread = spread_new(key_at(kept.first),query.lowest_key);
kept.has_row &= u32(query.lowest_key != NONE);
}
var totals:Totals;
let start = id.x * THREADS + thread;
let stride = plan.header.parts * THREADS;
let is_weight = (job == MEASURE_MASS) | (job == MEASURE_ENTROPY);
let is_clean = !has(kept.reading.y,STATUS_NON_FINITE_BIT);
if is_weight & is_clean & !has(view.flags,FLAG_RESUMES) & (kept.has_row != 0u) {
totals = weigh_row(row,scale,start,stride,job == MEASURE_ENTROPY);
kept.has_row = 0u;
}
let listed_quads = quads_in(kept.listed);
for (var index = start; index < listed_quads + kept.has_row * quads_in(row.vocab); index += stride) {
let token = 4u * (index - listed_quads);
var quad:Quad;
if index < listed_quads {
quad = list_quad(kept.list,kept.listed,index);
}
else if scratch[row.maxima + token / BLOCK] >= key_at(kept.floor) {
quad = row_quad(row,token);
}
else {
continue;
}
let is_kept = are_kept(quad,kept);
if !any(is_kept) {
continue;
}
if (job == MEASURE_OFFSETS) | (job == MEASURE_SQUARES) {
totals = add_offsets(totals,spread,select(NONE,query.centre,job == MEASURE_SQUARES),quad.keys,is_kept);
continue;
}
if job == MEASURE_ENDS {
totals = add_ends(totals,quad,is_kept & (quad.ids != vec4(query.excluded)));
}
else {
totals = add_weights(totals,select(vec4(FAR),distances_of(scale,quad.keys),is_kept),job == MEASURE_ENTROPY);
totals.count += sum4(vec4<u32>(is_kept));
}
}
totals = join_totals(job,totals,thread);
if thread == 0u {
store_totals(view.totals + id.x * TOTALS_WORDS,totals);
}
}

const SQUARE_SHIFT = 19u;

const MEASURE_NOTHING = 0u;

const MEASURE_MASS = 1u;

const MEASURE_ENTROPY = 2u;

const MEASURE_ENDS = 3u;

const MEASURE_OFFSETS = 4u;

const MEASURE_SQUARES = 5u;

struct RuleCall {
index:u32,
value:u32,
second_value:u32,
third_value:u32,
coin:u32
}

struct PassTask {
view:View,
job:u32,
call:RuleCall
}

struct Totals {
count:u32,
sum:vec2<u32>,
moment:vec2<u32>
}

const TOTALS_WORDS = 5u;

fn store_totals(at:u32,value:Totals) {
scratch[at + 0u] = value.count;
scratch[at + 1u] = value.sum.x;
scratch[at + 2u] = value.sum.y;
scratch[at + 3u] = value.moment.x;
scratch[at + 4u] = value.moment.y;
}

fn raw_quad(row:Row,token:u32) -> vec4<u32> {
let at = min(vec3((row.start + token) / 2u) + LANES.xyz,vec3((row.start + row.vocab - 1u) / 2u));
let words = vec3(logits_word(at.x),logits_word(at.y),logits_word(at.z));
return split_halves(select(words.xy,(words.xy >> vec2(16u)) | (words.yz << vec2(16u)),row.start % 2u == 1u));
}

fn min4(values:vec4<u32>) -> u32 {
return min(min(values.x,values.y),min(values.z,values.w));
}

fn sum4(values:vec4<u32>) -> u32 {
return values.x + values.y + values.z + values.w;
}

var<workgroup> step_powers:array<u32,THREADS>;

fn fill_step_powers(thread:u32) {
step_powers[thread] = power_of(thread);
workgroupBarrier();
}

fn quick_weight(bits:u32) -> U64 {
return weight_of(parts_from(step_powers[step_of(bits)],bits));
}

fn scaled_raw(raw:vec4<u32>,shift:i32) -> vec4<u32> {
const BIAS = RAW_INFINITY >> (RAW_FRACTION_BITS + 1u);
let magnitudes = raw & vec4(~SIGN);
let exponents = max(magnitudes >> vec4(RAW_FRACTION_BITS),vec4(1u)) - 1u;
let significands = magnitudes - (exponents << vec4(RAW_FRACTION_BITS));
let left = vec4<i32>(exponents) + (shift + 1 - i32(BIAS + RAW_FRACTION_BITS));
let scaled = (significands << vec4<u32>(clamp(left,vec4(0),vec4(31)))) >> vec4<u32>(clamp(-left,vec4(0),vec4(31)));
return select(scaled,0u - scaled,raw >= vec4(SIGN));
}

fn near_distance(scale:Scale,scaled:u32,is_near:bool) -> u32 {
return select(FAR,u32(mul_fraction(i32(min(scale.first_scaled - scaled,~SIGN)),scale.rate.mantissa)),is_near);
}

fn weigh_row(row:Row,scale:Scale,start:u32,stride:u32,with_moment:bool) -> Totals {
let near = threshold_new(scale.near);
var totals:Totals;
for (var token = 4u * start; token < row.vocab; token += 4u * stride) {
var raw = raw_quad(row,token);
if (row.unmasked == 0u) | (token + 4u > row.vocab) {
raw = select(vec4(RAW_MASKED),raw,unpack_flags(visible_from(row,token),0u));
}
let is_near = passes(near,raw);
let scaled = scaled_raw(raw,scale.shift);
let bits = vec4(near_distance(scale,scaled.x,is_near.x),near_distance(scale,scaled.y,is_near.y),near_distance(scale,scaled.z,is_near.z),near_distance(scale,scaled.w,is_near.w));
totals = add_weights(totals,bits,with_moment);
if with_moment {
totals.count += sum4(vec4<u32>(raw != vec4(RAW_MASKED)));
}
}
return totals;
}

fn light_moment(weights:vec4<u32>,bits:vec4<u32>) -> U64 {
const HALF = vec4(16u);
const LOW = vec4(65535u);
let middle = (weights >> HALF) * (bits & LOW) + (((weights & LOW) * (bits & LOW)) >> HALF);
let other = (weights & LOW) * (bits >> HALF) + (middle & LOW);
let high = sum4((weights >> HALF) * (bits >> HALF) + (middle >> HALF) + (other >> HALF));
let rest = sum4(other & vec4(65280u)) >> (FRACTION_BITS - 16u);
return add64(shl64(U64(high,0u),32u - FRACTION_BITS),U64(rest,0u));
}

fn add_weights(earlier:Totals,bits:vec4<u32>,with_moment:bool) -> Totals {
var totals = earlier;
let weights = array(quick_weight(bits.x),quick_weight(bits.y),quick_weight(bits.z),quick_weight(bits.w));
totals.sum = add64(add64(totals.sum,add64(weights[0],weights[1])),add64(weights[2],weights[3]));
if with_moment {
totals.moment = add64(totals.moment,light_moment(vec4(weights[0].x,weights[1].x,weights[2].x,weights[3].x),bits));
let heavy = vec4(weights[0].y,weights[1].y,weights[2].y,weights[3].y);
if any(heavy != vec4(0u)) {
let front = add64(mul32(heavy.x,bits.x),mul32(heavy.y,bits.y));
let back = add64(mul32(heavy.z,bits.z),mul32(heavy.w,bits.w));
totals.moment = add64(totals.moment,shl64(add64(front,back),32u - FRACTION_BITS));
}
}
return totals;
}

fn scale_of(kept:Interval) -> Scale {
return scale_new(key_at(kept.first),kept.rate);
}

fn scale_new(first:u32,rate:Real) -> Scale {
return scale_with(first,rate,key_within(first,near_gap(rate)));
}

fn distances_of(scale:Scale,keys:vec4<u32>) -> vec4<u32> {
return vec4(distance_of(scale,keys.x),distance_of(scale,keys.y),distance_of(scale,keys.z),distance_of(scale,keys.w));
}

struct Spread {
first:u32,
shift:i32
}

fn spread_new(first:u32,lowest:u32) -> Spread {
let span = real_sub(real_from_key(first),real_from_key(lowest));
return Spread(first,select(-1 - span.exponent,0,span.mantissa == 0u));
}

fn spread_offset(spread:Spread,key:u32) -> u32 {
return scaled_logit(spread.first,spread.shift) - scaled_logit(key,spread.shift);
}

fn spread_square(offset:u32,mean:u32) -> U64 {
let deviation = abs_diff(offset,mean);
return shr64(mul32(deviation,deviation),SQUARE_SHIFT);
}

fn row_quad(row:Row,token:u32) -> Quad {
let is_visible = unpack_flags(visible_from(row,token),0u);
let raw = raw_quad(row,token);
let keys = vec4(key_of(widen(raw.x)),key_of(widen(raw.y)),key_of(widen(raw.z)),key_of(widen(raw.w)));
let ids = vec4(place(KEY_MASKED,token).x) - (LANES << vec4(ID_SHIFT));
return Quad(ids,select(vec4(KEY_MASKED),keys,is_visible));
}

fn lane_place(quad:Quad,lane:u32) -> Place {
return Place(component(quad.ids,lane),component(quad.keys,lane));
}

fn reach(quad:Quad,floor:Place) -> vec4<bool> {
return quad.keys >= select(vec4(floor.y),vec4(floor.y + 1u),quad.ids < vec4(floor.x));
}

fn precede(quad:Quad,at:Place) -> vec4<bool> {
return quad.keys >= select(vec4(at.y),vec4(at.y + 1u),quad.ids <= vec4(at.x));
}

fn are_kept(quad:Quad,kept:Interval) -> vec4<bool> {
let above_floor = quad.keys - key_at(kept.floor);
let span = key_at(kept.first) - key_at(kept.floor);
var is_kept = above_floor < vec4(span);
if (min4(min(above_floor,above_floor ^ vec4(span))) == 0u) | (kept.excluded != NONE) | less64(kept.first,kept.floor) {
is_kept = reach(quad,kept.floor) & !precede(quad,kept.first) & (quad.ids != vec4(kept.excluded));
}
return is_kept;
}

fn join_totals(job:u32,own:Totals,thread:u32) -> Totals {
var totals:Totals;
if job == MEASURE_ENDS {
totals.sum = workgroup_max64(own.sum,0u,thread).xy;
totals.moment = workgroup_max64(own.moment,0u,thread).xy;
}
else if job != MEASURE_NOTHING {
totals.sum = workgroup_sum(own.sum,thread);
if job != MEASURE_MASS {
totals.moment = workgroup_sum(own.moment,thread);
totals.count = workgroup_sum(U64(own.count,0u),thread).x;
}
}
return totals;
}

fn match_length(task:CountTask,record:SequenceRecord,shift:u32,stored:u32) -> u32 {
let length = record.progress.length;
let counted = record.counted;
let added = length - counted.kept;
let carried = select(0u,stored - min(stored,counted.removed),shift < counted.kept);
let is_whole = (shift < counted.kept) & (counted.removed == 0u);
let most = min(min(length - shift,record.program.longest_match),select(NONE,added + carried,is_whole));
var matched = select(1u,max(carried,1u),added == 0u);
var goes_on = true;
while (goes_on) {
matched += select(0u,carried,matched == added);
goes_on = matched < most;
if goes_on {
let count = min(select(most,min(added,most),matched < added) - matched,4u);
let indices = length - 1u - matched - min(LANES,vec4(count - 1u));
let differing = pack_flags(stored_quad(task.sequence,indices) != stored_quad(task.sequence,indices - shift),0u);
matched += min(firstTrailingBit(differing),count);
goes_on = differing == 0u;
}
}
return min(matched,most);
}

fn token_back(task:CountTask,length:u32,back:u32) -> u32 {
return stored_token(task.sequence,length - min(back,length));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let record = load_sequence_record(task.sequence);
let length = record.progress.length;
let shifts = vec4(id.x * REPEAT_SHIFTS + 4u * thread + 1u) + LANES;
let widest = min(record.program.match_window,length + task.last_row);
if is_late() | (shifts.x > widest) {
return;
}
let at = task.table.matches + shifts - 1u;
let stored = vec4(atomicLoad(&counts[at.x]),atomicLoad(&counts[at.y]),atomicLoad(&counts[at.z]),atomicLoad(&counts[at.w]));
let before = vec4(token_back(task,length,shifts.x + 1u),token_back(task,length,shifts.y + 1u),token_back(task,length,shifts.z + 1u),token_back(task,length,shifts.w + 1u));
let following = vec4(token_back(task,length,shifts.x),before.xyz);
let does_match = (before == vec4(token_back(task,length,1u))) & (shifts < vec4(length));
let marks_all = (record.program.ngram == 1u) | (record.program.dry_allowed == 0u);
let has_work = (does_match | (stored != vec4(0u)) | vec4(marks_all)) & (shifts <= vec4(widest));
var marked = vec2(NONE,0u);
for (var lanes = pack_flags(has_work,0u); lanes != 0u; lanes &= lanes - 1u) {
let lane = firstTrailingBit(lanes);
let shift = shifts.x + lane;
var matched = 0u;
if has(pack_flags(does_match,0u),1u << lane) {
matched = match_length(task,record,shift,component(stored,lane));
}
atomicStore(&counts[at.x + lane],matched);
let mark = vec2(component(following,lane),repeat_mark(record.program,length,shift,matched));
if (task.first_row == 0u) & (shift <= length) & (mark.y > select(0u,marked.y,mark.x == marked.x)) {
mark_token(task,plan.header.vocab,0u,mark.x,mark.y);
marked = mark;
}
}
}

const REPEAT_SHIFTS = 1024u;

struct Plan {
header:Header,
tasks:array<ReportTask>
}

fn logprob_bits(scale:Scale,key:u32,total:Real) -> u32 {
return key_to_bits(select(logprob(scale,key,total),KEY_MASKED,key == KEY_MASKED));
}

fn scored_place(task:ReportTask,row:Row) -> Place {
let token = select(task.token,scratch[task.view.ids + ROW_IDS_SCORED],has(task.view.flags,FLAG_TARGET_IN_IDS));
return place(raw_key(row,token),token);
}

fn list_token(task:ReportTask,at:Place,bits:u32) {
if has(task.view.flags,FLAG_BY_TOKEN) {
scratch[task.list + token_at(at)] = bits;
}
else {
store_listed(task.list + atomicAdd(&listed_count,1u) * LISTED_WORDS,Listed(at,bits));
}
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let scored = scored_place(task,row);
var kept = open_interval(view,thread);
let scale = scale_of(kept);
var totals:Totals;
if has(view.flags,FLAG_RAW) {
totals.sum = raw_mass(view,scale,thread);
}
else {
totals = measured(plan.header,view,select(MEASURE_MASS,MEASURE_ENTROPY,has(view.flags,FLAG_ENTROPY)),thread);
}
let total = log_total(totals.sum);
if has(view.flags,FLAG_ENTROPY) & (thread == 0u) {
scratch[task.head + REPORT_HEAD_ENTROPY] = key_to_bits(real_nearest(real_mul(entropy(totals.sum,totals.moment),LN_2)));
}
if thread == 0u {
atomicExchange(&listed_count,0u);
}
var drawn = kept.winner;
var drew = has(view.flags,FLAG_RANKS_SCORED);
if drew {
drawn = scored;
}
else if !has(view.flags,FLAG_BARE) {
let outcome = load_row_result(view.outcome);
drew = has_drawn(outcome);
if has(view.flags,FLAG_RAW) {
drawn = place(raw_key(row,token_of(outcome)),token_of(outcome));
}
}
if !drew {
kept = in_list(kept,kept.list,0u);
}
var listed = kept;
if task.first_tokens != NONE {
listed = load_interval(task.first_tokens);
}
var last_listed = select(listed.floor,add64(kept.first,U64_ONE),(task.top == 0u) | !drew);
workgroupBarrier();
let count = select(0u,listed.listed,listed.has_row == 0u);
for (var index = thread; index < count + 2u; index += THREADS) {
var at = select(drawn,scored,index > count);
if index < count {
at = load_place(listed.list,index);
}
let bits = logprob_bits(scale,key_at(at),total);
if index >= count {
scratch[task.head + select(REPORT_HEAD_LOGPROB,REPORT_HEAD_SCORE,index > count)] = bits;
}
else if is_inside(at,kept) & !less64(at,last_listed) {
list_token(task,at,bits);
}
}
last_listed = select(last_listed,add64(kept.first,U64_ONE),listed.has_row == 0u);
let last_ranked = select(last_listed,max64(drawn,kept.floor),drew & has(view.flags,FLAG_RANKS));
let last = min64(last_listed,last_ranked);
let threshold = threshold_new(key_at(last));
var rank = 0u;
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,last,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
for (var hits = group_hits(group,threshold); hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
let is_kept = is_inside(at,kept);
rank += u32(is_kept & !less64(at,last_ranked));
if is_kept & !less64(at,last_listed) {
list_token(task,at,logprob_bits(scale,key_at(at),total));
}
}
}
if is_swept(sweep,thread) {
break;
}
}
rank = workgroup_sum(U64(rank,0u),thread).x;
if thread == 0u {
scratch[task.head + REPORT_HEAD_RANK] = rank + u32(key_at(drawn) == KEY_MASKED);
scratch[task.head + REPORT_HEAD_IS_ARGMAX] = u32(all(scored == kept.first));
scratch[task.head + REPORT_HEAD_LISTED] = atomicLoad(&listed_count);
if has(view.flags,FLAG_BARE) {
store_row_result(view.outcome,RowResult(0u,kept.reading.y & ~STATUS_CODE_BITS,0u,0u));
}
}
}

const LN_2_MANTISSA = 2977044472u;

const FLAG_TARGET_IN_IDS = 8u;

const FLAG_RANKS = 8192u;

const FLAG_BY_TOKEN = 16384u;

const FLAG_RANKS_SCORED = 8388608u;

const FLAG_ENTROPY = 67108864u;

struct ReportTask {
view:View,
head:u32,
list:u32,
top:u32,
first_tokens:u32,
token:u32
}

const ROW_IDS_SCORED = 3u;

fn load_totals(at:u32) -> Totals {
return Totals(scratch[at + 0u],vec2<u32>(scratch[at + 1u],scratch[at + 2u]),vec2<u32>(scratch[at + 3u],scratch[at + 4u]));
}

const REPORT_HEAD_LOGPROB = 0u;

const REPORT_HEAD_RANK = 1u;

const REPORT_HEAD_SCORE = 2u;

const REPORT_HEAD_IS_ARGMAX = 3u;

const REPORT_HEAD_ENTROPY = 4u;

const REPORT_HEAD_LISTED = 5u;

struct Listed {
place:vec2<u32>,
logprob:u32
}

const LISTED_WORDS = 3u;

fn store_listed(at:u32,value:Listed) {
scratch[at + 0u] = value.place.x;
scratch[at + 1u] = value.place.y;
scratch[at + 2u] = value.logprob;
}

fn surprise(scale:Scale,key:u32,total:Real) -> Real {
return real_add(real_mul(real_sub(real_from_key(scale.first),real_from_key(key)),scale.rate),total);
}

fn logprob(scale:Scale,key:u32,total:Real) -> u32 {
return real_nearest(real_mul(real_neg(surprise(scale,key,total)),LN_2));
}

const LN_2 = Real(LN_2_MANTISSA,-32,0u);

fn real_nearest(a:Real) -> u32 {
return real_to_key(a,false);
}

fn divide_bit(division:vec2<u32>,divisor:u32) -> vec2<u32> {
let lack = divisor - division.y;
let fits = division.y >= lack;
return vec2(division.x * 2u + u32(fits),select(division.y * 2u,division.y - lack,fits));
}

fn divide_4_bits(division:vec2<u32>,d:u32) -> vec2<u32> {
return divide_bit(divide_bit(divide_bit(divide_bit(division,d),d),d),d);
}

fn divide_16_bits(division:vec2<u32>,d:u32) -> vec2<u32> {
return divide_4_bits(divide_4_bits(divide_4_bits(divide_4_bits(division,d),d),d),d);
}

fn divide_32_bits(remainder:u32,d:u32) -> vec2<u32> {
return divide_16_bits(divide_16_bits(vec2(0u,remainder),d),d);
}

fn real_div(a:Real,b:Real) -> Real {
let whole = u32(a.mantissa >= b.mantissa);
let end = divide_32_bits(a.mantissa - whole * b.mantissa,b.mantissa);
let quotient = U64((end.x << 1u) | u32(end.y != 0u),(whole << 1u) | (end.x >> 31u));
return real_signed(real_new(quotient,a.exponent - b.exponent - 33),a.negative != b.negative);
}

const SUM_SHIFT = 12u;

fn raw_mass(view:View,scale:Scale,thread:u32) -> U64 {
var mass = U64_ZERO;
if thread < view.scanners {
let first = key_at(load_tile_best(view.bests + thread * TILE_BEST_WORDS).first);
let high = shl64(U64(scratch[view.totals + 2u * thread],0u),SUM_SHIFT);
let sum = add64(high,U64(scratch[view.totals + 2u * thread + 1u] - high.x,0u));
let parts = exp2_parts(distance_of(scale,first));
let product = mul64(sum,parts.x);
const EXCESS = 2u * MANTISSA_BITS - WEIGHT_BITS;
mass = shr64(U64(shr64(product.xy,EXCESS).x,shr64(product.yz,EXCESS).x),min(parts.y,63u));
}
return workgroup_sum(mass,thread);
}

fn real_log2(value:Real) -> Real {
let ceiling = value.exponent + 32;
let whole = real_signed(real_count(u32(abs(ceiling))),ceiling < 0);
return real_sub(whole,real_new(neg_log2(U64(0u,value.mantissa)),-i32(LOG_FRACTION_BITS)));
}

fn measured(header:Header,view:View,job:u32,thread:u32) -> Totals {
var own:Totals;
if thread < header.parts {
own = load_totals(view.totals + thread * TOTALS_WORDS);
}
return join_totals(job,own,thread);
}

fn mean_distance(mass:U64,moment:U64) -> Real {
return real_div(real_new(moment,0),real_new(mass,0));
}

fn log_total(mass:U64) -> Real {
return real_log2(real_new(mass,-i32(WEIGHT_BITS)));
}

fn entropy(mass:U64,moment:U64) -> Real {
return real_add(log_total(mass),mean_distance(mass,moment));
}

struct Plan {
header:Header,
tasks:array<ResizeTask>
}

@group(1) @binding(0)
var<storage,read_write> old_words:array<u32>;

@group(1) @binding(1)
var<storage,read_write> new_words:array<u32>;

@group(1) @binding(2)
var<storage,read_write> copier:u32;

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id:vec3<u32>) {
let task = plan.tasks[0];
let earlier = copier;
if (earlier != 0u) & (earlier != serial) {
return;
}
for (var word = id.x; word < task.count; word += task.threads) {
new_words[word] = old_words[word];
}
if id.x == STATE_LATEST_SERIAL {
copier = serial;
if task.is_state != 0u {
old_words[STATE_LATEST_SERIAL] = serial;
}
}
}

struct ResizeTask {
count:u32,
threads:u32,
is_state:u32
}

struct Plan {
header:Header,
tasks:array<SaveTask>
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
if thread < PROGRESS_WORDS {
destination[task.start + thread] = state[task.sequence + thread];
}
let words = min((state[task.sequence + PROGRESS_LENGTH] + PAGE - 1u) / PAGE,task.pages) * PAGE_WORDS;
for (var word = thread; word < words; word += THREADS) {
let page = state[task.sequence + SEQUENCE_RECORD_WORDS + word / PAGE_WORDS];
destination[task.start + PROGRESS_WORDS + word] = pages[page + word % PAGE_WORDS];
}
}

const PAGE_WORDS = 512u;

struct SaveTask {
sequence:u32,
start:u32,
pages:u32
}

const PROGRESS_WORDS = 5u;

struct Plan {
header:Header,
tasks:array<ScanTask>
}

const BLOCK_OCTETS = BLOCK / OCTET;

var<workgroup> octet_maxima:array<array<u32,BLOCK_OCTETS>,THREADS>;

fn max4_signed(values:vec4<i32>) -> i32 {
return max(max(values.x,values.y),max(values.z,values.w));
}

fn signed_maximum(raw:Octet) -> i32 {
return max4_signed(max(vec4<i32>(raw.front),vec4<i32>(raw.back)));
}

fn signed_maxima(a:Octet,b:Octet,c:Octet,d:Octet) -> vec4<i32> {
return vec4(signed_maximum(a),signed_maximum(b),signed_maximum(c),signed_maximum(d));
}

fn unsigned_minimum(raw:Octet) -> u32 {
return min4(min(raw.front,raw.back));
}

fn unsigned_maximum(a:Octet,b:Octet) -> u32 {
return max4(max(max(a.front,a.back),max(b.front,b.back)));
}

fn highest_raw(signed_high:i32,unsigned_low:u32) -> u32 {
return select(unsigned_low,u32(signed_high),signed_high >= 0);
}

fn octet_visibility(octet:u32) -> u32 {
return shared_word(octet / BLOCK_OCTETS) >> (octet % BLOCK_OCTETS * OCTET);
}

fn set_octet_maximum(octet:u32,raw:u32) {
octet_maxima[octet / BLOCK_OCTETS][octet % BLOCK_OCTETS] = raw;
}

fn scan_with_care(row:Row,start:u32,thread:u32) -> u32 {
var bad_mark = 0u;
for (var octet = thread; octet < TILE / OCTET; octet += THREADS) {
var highest = RAW_MASKED;
for (var member = 0u; member < OCTET; member++) {
let token = start + octet * OCTET + member;
let raw = raw_logit(row,token);
if ((raw & ~SIGN) <= RAW_INFINITY) & has(octet_visibility(octet),1u << member) {
highest = highest_raw(max(i32(highest),i32(raw)),min(highest,raw));
}
bad_mark = max(bad_mark,select(0u,~token,is_bad(raw) & (token < row.vocab)));
}
set_octet_maximum(octet,highest);
}
return bad_mark;
}

fn visible_word(task:ScanTask,row:Row,block:u32) -> u32 {
let within = min(block,(row.vocab - 1u) / BLOCK);
var word = existing(row,block * BLOCK);
if task.view.visible != NONE {
word &= allowed_word(task,within);
if task.table.bits != NONE {
word &= ~atomicLoad(&counts[task.table.bits + within]);
}
scratch[task.view.visible + block] = word;
}
return word;
}

fn first_in_block(row:Row,start:u32,best:Place,thread:u32) -> Place {
var complement = 0u;
if thread < BLOCK {
let token = token_at(best) + thread;
let is_visible = has(shared_word((token - start) / BLOCK),1u << thread);
complement = select(0u,~token,is_visible & (raw_key(row,token) == key_at(best)));
}
return place(key_at(best),~workgroup_max(complement,thread));
}

fn floored(raw:Octet) -> Octet {
return Octet(min(raw.front,vec4(RAW_LOWEST)),min(raw.back,vec4(RAW_LOWEST)));
}

fn rough_octet(raw:Octet,highest:f32,rate:f32) -> f32 {
return float_sum4(rough_weights(raw.front,highest,rate) + rough_weights(raw.back,highest,rate));
}

alias Octets = array<Octet,4>;

fn summarise(view:View,row:Row,noise:Noise,raw:Octets,visible:u32,tile:u32,thread:u32) -> TileBest {
let start = tile * TILE;
let block = tile * THREADS + thread;
var a = raw[0];
var b = raw[1];
var c = raw[2];
var d = raw[3];
var highs = signed_maxima(a,b,c,d);
var most_negative = max(unsigned_maximum(a,b),unsigned_maximum(c,d));
let is_ordinary = (max4_signed(highs) < i32(RAW_INFINITY)) & (most_negative <= RAW_MASKED);
set_word(visible,thread);
zero_cells(thread);
workgroupBarrier();
let length = row.vocab - start;
if (view.visible != NONE) | ((length < TILE) & (length % OCTET != 0u)) {
a = shown(a,octet_visibility(thread));
b = shown(b,octet_visibility(thread + THREADS));
c = shown(c,octet_visibility(thread + 2u * THREADS));
d = shown(d,octet_visibility(thread + 3u * THREADS));
highs = signed_maxima(a,b,c,d);
most_negative = RAW_MASKED;
}
let exists = (vec4(thread) + LANES * THREADS) * OCTET < vec4(length);
set_octet_maximum(thread,select(RAW_MASKED,highest_raw(highs.x,unsigned_minimum(a)),exists.x));
set_octet_maximum(thread + THREADS,select(RAW_MASKED,highest_raw(highs.y,unsigned_minimum(b)),exists.y));
set_octet_maximum(thread + 2u * THREADS,select(RAW_MASKED,highest_raw(highs.z,unsigned_minimum(c)),exists.z));
set_octet_maximum(thread + 3u * THREADS,select(RAW_MASKED,highest_raw(highs.w,unsigned_minimum(d)),exists.w));
var bad_mark = 0u;
if !is_ordinary {
bad_mark = scan_with_care(row,start,thread);
}
workgroupBarrier();
let own = octet_maxima[thread];
let octets = vec4(own[0],own[1],own[2],own[3]);
let maximum = key_of(widen(highest_raw(max4_signed(vec4<i32>(octets)),min4(octets))));
if !has(view.flags,FLAG_FIRST_ONLY) {
scratch[view.maxima + block] = maximum;
}
if view.ceilings != NONE {
scratch[view.ceilings + block] = block_ceiling(random_bits(noise,STREAM_BLOCK + block));
}
let best = max64_in_zeroed_cells(place(maximum,block * BLOCK),bad_mark);
var first = best.xy;
if has(view.flags,FLAG_EXACT_FIRST) {
first = first_in_block(row,start,first,thread);
}
var mass = 0.0;
if has(view.flags,FLAG_WEIGHED) {
let highest = bitcast<f32>(key_to_bits(max(key_at(first),KEY_LOWEST)));
let rate = float_rate(view.rate);
if most_negative > RAW_LOWEST {
a = floored(a);
b = floored(b);
c = floored(c);
d = floored(d);
}
let masses = vec4(rough_octet(a,highest,rate),rough_octet(b,highest,rate),rough_octet(c,highest,rate),rough_octet(d,highest,rate));
mass = workgroup_float_sum(float_sum4(select(vec4(0.0),masses,exists)),thread);
}
return TileBest(first,best.z,bitcast<u32>(mass));
}

fn scan_tile(task:ScanTask,row:Row,noise:Noise,tile:u32,thread:u32) -> TileBest {
let token = tile * TILE + thread * OCTET;
let raw = Octets(raw_octet(row,token),raw_octet(row,token + THREADS * OCTET),raw_octet(row,token + 2u * THREADS * OCTET),raw_octet(row,token + 3u * THREADS * OCTET));
let visible = visible_word(task,row,tile * THREADS + thread);
let best = summarise(task.view,row,noise,raw,visible,tile,thread);
return best;
}

fn adjust_entries(task:ScanTask,record:SequenceRecord,history:History,depth:u32,row:Row,part:u32,thread:u32) -> TileBest {
let adjusting = adjusting_new(task,record,history,depth,row,thread);
var first = U64_ZERO;
let stride = (task.view.scanners - row.tiles - u32(has(task.view.flags,FLAG_LOOKS_BACK))) * THREADS;
for (var index = part * THREADS + thread; index < record.counted.entries; index += stride) {
let at = adjusted_place(task,record,row,adjusting,index);
store_place(task.view.adjusted,index,at);
first = max64(first,at);
}
return TileBest(workgroup_max64(first,0u,thread).xy,0u,0u);
}

fn keep_thought(task:ScanTask,thought:Thought,late:bool) {
if !late & has(task.view.flags,FLAG_COMMITS) {
store_thought(task.sequence + SEQUENCE_RECORD_THOUGHT,thought);
}
else {
let at = task.view.ids + ROW_IDS_THOUGHT;
scratch[at + THOUGHT_SEARCHED] = thought.searched;
scratch[at + THOUGHT_AFTER_START] = thought.after_start;
scratch[at + THOUGHT_CLOSE] = thought.close;
}
}

fn read_history(task:ScanTask,record:SequenceRecord,history:History,late:bool,thread:u32) -> TileBest {
let view = task.view;
var thought = Thought(end_of(history),0u,0u);
if has(view.flags,FLAG_THINKS) {
thought = find_thought(record,history,thread);
storageBarrier();
if thread == 0u {
keep_thought(task,thought,late);
}
}
if has(view.flags,FLAG_GRAMMAR) & (task.draw_row == 0u) {
keep_checkpoint(view,task.sequence,record,!late,thread);
}
var best:TileBest;
if has(view.flags,FLAG_FORCES) {
best = find_forced(view,record,history,thought,plan.header.vocab,thread);
}
if has(view.flags,FLAG_STOPS) {
look_back(view,history,record,thought,thread);
}
return best;
}

fn state_of_row(task:ScanTask,record:SequenceRecord,history:History,depth:u32,position:u32,late:bool) -> RowState {
let view = task.view;
var is_live = !late & (has(view.flags,FLAG_BARE) | (obstacle(record,depth) == STATUS_RUNNING));
if has(view.flags,FLAG_VALIDATED) {
is_live &= (scratch[view.ids + ROW_IDS_IS_INVALID] | scratch[view.ids + ROW_IDS_IS_PADDED]) == 0u;
}
var mu = current_mu(record,record.progress.mu);
if has(view.flags,FLAG_MIROSTAT) & (task.draw_row > 0u) {
let rows_back = task.draw_row - parent_row(history.ids,task.draw_row - 1u);
mu = scratch[view.outcome - rows_back * ROW_RESULT_WORDS + ROW_RESULT_MU];
}
return RowState(u32(is_live),position,mu,select(0u,record.counted.entries,task.table.bits != NONE));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
if id.x >= view.scanners {
return;
}
let stores_row_state = (id.x == 0u) & (thread == THREADS - 1u);
var record:SequenceRecord;
var late = false;
if stores_row_state | (id.x >= plan.header.tiles) {
late = is_late();
record = load_sequence_record(task.sequence);
record.counted.entries = select(record.counted.entries,0u,late);
}
else {
record.progress.length = state[task.sequence + PROGRESS_LENGTH];
record.progress.prompt = state[task.sequence + PROGRESS_PROMPT];
}
var history = History(task.sequence,record.progress.length,view.ids,U64_ZERO);
var position = record.progress.length - record.progress.prompt;
var depth = 0u;
if task.draw_row > 0u {
history.ids -= task.draw_row * ROW_IDS_WORDS;
history.ancestors = ancestors_of(history.ids,task.draw_row);
depth = depth_of(history);
position += depth;
share_drafts(history,thread);
}
var best:TileBest;
if id.x < plan.header.tiles {
best = scan_tile(task,row,Noise(U64(view.seed_low,view.seed_high),position),id.x,thread);
}
else if has(view.flags,FLAG_LOOKS_BACK) & (id.x + 1u == view.scanners) {
best = read_history(task,record,history,late,thread);
}
else {
best = adjust_entries(task,record,history,depth,row,id.x - plan.header.tiles,thread);
}
if thread == 0u {
store_tile_best(view.bests + id.x * TILE_BEST_WORDS,best);
}
if stores_row_state {
store_row_state(view.row_state,state_of_row(task,record,history,depth,position,late));
note_step(late);
}
}

const DRY_LARGEST_EXPONENT = 255u;

const TILE = 8192u;

const MOST_MARKERS = 6u;

const CHARACTER_WAIT = 3u;

const MASK_IN_PLAN = 1u;

const MASK_IN_ARRAY = 2u;

const MASK_IN_SCRATCH = 3u;

const CHECKPOINTS = 4u;

const CHECKPOINT_TOKENS = 32u;

const STACKED_CHECKPOINT_WORDS = 138u;

const FLAG_EXACT_FIRST = 64u;

const FLAG_FIRST_ONLY = 65536u;

const FLAG_FORCES = 524288u;

const FLAG_MAY_ONLY_STOP = 1048576u;

const FLAG_LOOKS_BACK = 16777216u;

struct Input {
place:u32,
start:u32
}

struct ScanTask {
view:View,
sequence:u32,
draw_row:u32,
allowed:u32,
grammar:u32,
mask:Input,
table:Table,
marks:u32,
raw_masses:u32,
raw_bests:u32,
raw_maxima:u32
}

struct Occurrences {
mass:vec2<u32>,
oldest:u32,
count:u32
}

const THOUGHT_AFTER_START = 1u;

const THOUGHT_CLOSE = 2u;

const CHECKPOINT_SEEN = 0u;

const ROW_IDS_PARENT = 2u;

const ROW_IDS_IS_INVALID = 4u;

const ROW_IDS_IS_PADDED = 5u;

const ROW_IDS_THOUGHT = 9u;

fn store_row_state(at:u32,value:RowState) {
scratch[at + 0u] = value.is_live;
scratch[at + 1u] = value.position;
scratch[at + 2u] = value.mu;
scratch[at + 3u] = value.adjusted;
}

const VERDICTS_ALLOWED = 0u;

const VERDICTS_CHECKPOINTS = 2u;

const VERDICTS_WORDS = 3u;

fn store_tile_best(at:u32,value:TileBest) {
scratch[at + 0u] = value.first.x;
scratch[at + 1u] = value.first.y;
scratch[at + 2u] = value.bad_mark;
scratch[at + 3u] = value.mass;
}

fn is_bad(raw:u32) -> bool {
return ((raw & ~SIGN) >= RAW_INFINITY) & (raw != RAW_MASKED);
}

fn parent_row(ids:u32,node:u32) -> u32 {
return scratch[ids + node * ROW_IDS_WORDS + ROW_IDS_PARENT] + 1u;
}

var<workgroup> seen_drafts:array<u32,MOST_DRAFTS>;

fn share_drafts(history:History,thread:u32) {
if thread < depth_of(history) {
seen_drafts[thread] = draft_token(history.ids,nth_bit64(history.ancestors,thread));
}
workgroupBarrier();
}

fn seen_draft(history:History,depth:u32) -> u32 {
return seen_drafts[depth];
}

var<workgroup> window_changes:array<vec3<u32>,MOST_DRAFTS>;

fn list_window_changes(history:History,record:SequenceRecord,thread:u32) {
if thread < depth_of(history) {
let entering = history.length + thread;
let window = record.program.penalty_window;
var change = vec3(history_token(history,entering),NONE,0u);
if penalty_start(record,entering + 1u) > penalty_start(record,entering) {
change.y = history_token(history,entering - window);
change.z = u32(is_counted(record,entering - window));
}
window_changes[thread] = change;
}
workgroupBarrier();
}

fn since_breaker(record:SequenceRecord,history:History) -> u32 {
let drafted = record.counted.draft_breakers & history.ancestors;
let later = shr64(history.ancestors,(63u - leading_zeros64(drafted)) & 63u);
return select(end_of(history) - record.counted.breaker_end,count_bits64(later) - 1u,any(drafted != U64_ZERO));
}

@group(2) @binding(2)
var<storage,read> host_masks:array<u32>;

@group(2) @binding(3)
var<storage,read> device_masks:array<u32>;

fn allowed_word(task:ScanTask,block:u32) -> u32 {
var word = ALL_BITS;
if task.allowed != NONE {
word = state[task.allowed + block];
}
if task.grammar != NONE {
word &= scratch[task.grammar + block];
}
if task.mask.place == MASK_IN_PLAN {
word &= host_masks[task.mask.start + block];
}
else if task.mask.place == MASK_IN_ARRAY {
word &= device_masks[task.mask.start + block];
}
else if task.mask.place == MASK_IN_SCRATCH {
word &= scratch[task.mask.start + block];
}
return word;
}

fn masks_stops(task:ScanTask,record:SequenceRecord,position:u32,row:Row,thread:u32) -> bool {
var is_early = position < record.program.min_tokens;
if has(task.view.flags,FLAG_MAY_ONLY_STOP) {
let stops = record.program.stop_tokens;
var others = 0u;
for (var block = thread; is_early & (block * BLOCK < row.vocab); block += THREADS) {
others += countOneBits(allowed_word(task,block) & existing(row,block * BLOCK));
}
for (var index = thread; is_early & (index < stops.count); index += THREADS) {
let token = state[stops.start + index];
others -= (allowed_word(task,token / BLOCK) >> (token % BLOCK)) & 1u;
}
is_early = workgroup_sum(U64(others,0u),thread).x != 0u;
}
return is_early;
}

fn load_occurrences(at:u32) -> Occurrences {
let mass = U64(atomicLoad(&counts[at + OCCURRENCES_MASS]),atomicLoad(&counts[at + OCCURRENCES_MASS + 1u]));
return Occurrences(mass,atomicLoad(&counts[at + OCCURRENCES_OLDEST]),atomicLoad(&counts[at + OCCURRENCES_COUNT]));
}

struct Adjusting {
depth:u32,
since_breaker:u32,
masked_traits:u32
}

fn adjusting_new(task:ScanTask,record:SequenceRecord,history:History,depth:u32,row:Row,thread:u32) -> Adjusting {
var since = history.length - record.counted.breaker_end;
if task.draw_row > 0u {
list_window_changes(history,record,thread);
since = since_breaker(record,history);
}
if record.program.spread_breakers.count != 0u {
since = min(since,history.length + depth - atomicLoad(&counts[task.table.spread_ends + task.draw_row]));
}
let position = history.length + depth - record.progress.prompt;
let stops = select(0u,IS_STOP_TOKEN,masks_stops(task,record,position,row,thread));
share_word(count_penalty(record.program.penalties,thread),thread);
return Adjusting(depth,since,stops | select(0u,IS_SUPPRESSED_FIRST,position == record.program.suppressed_at));
}

fn adjusted_place(task:ScanTask,record:SequenceRecord,row:Row,adjusting:Adjusting,index:u32) -> Place {
let program = record.program;
let traits = atomicLoad(&counts[entry_address(task.table,index,ENTRY_TOKEN)]);
let token = traits & TOKEN_BITS;
var key = raw_key(row,token);
var seen = 0u;
var counted = 0u;
if program.penalty_window != 0u {
counted = atomicLoad(&counts[entry_address(task.table,index,ENTRY_COUNTED)]);
seen = counted;
if (counted == 0u) | (adjusting.depth != 0u) {
seen = atomicLoad(&counts[entry_address(task.table,index,ENTRY_SEEN)]);
}
}
var mark = 0u;
if task.marks != NONE {
mark = atomicLoad(&counts[task.marks + index]);
}
var is_masked = (key == KEY_MASKED) | (mark == BANNED) | has(traits,adjusting.masked_traits) | !has(allowed_word(task,token / BLOCK),1u << (token % BLOCK));
for (var draft = 0u; draft < adjusting.depth; draft++) {
let change = window_changes[draft];
seen += u32(change.x == token) - u32(change.y == token);
counted += u32(change.x == token) - select(0u,change.z,change.y == token);
}
if index < program.biases.count {
let bias = state[program.biases.start + 2u * index + 1u];
is_masked |= bias == KEY_MASKED;
key = f32_add(key,bias);
}
if seen != 0u {
var amount:u32;
if program.decay.horizon == 0u {
amount = shared_word(counted % THREADS);
if counted >= THREADS {
amount = count_penalty(program.penalties,counted);
}
}
else {
let near = load_occurrences(occurrences_address(task.table,task.marks,index));
amount = decayed_penalty(program.penalties,program.decay,near,counted);
}
key = f32_sub(apply_repetition(program.penalties,key),amount);
}
let repeat = min(mark - 1u,adjusting.since_breaker);
if (mark != 0u) & (repeat >= program.dry_allowed) & !has(traits,IS_BREAKER) {
key = f32_sub(key,state[program.dry_amounts + min(repeat - program.dry_allowed,DRY_LARGEST_EXPONENT)]);
}
return place(select(key,KEY_MASKED,is_masked),token);
}

fn block_ceiling(bits:U64) -> u32 {
return (noise_ceiling(bits.y) | (2u * BLOCK - 1u)) + 1u + bits.x % BLOCK;
}

const RAW_LOWEST = 3347046400u;

fn awaited_token(record:SequenceRecord,history:History,thought:Thought,marker:u32) -> u32 {
var token = NONE;
if (marker < record.program.markers.count) & ((marker == START) | is_open(thought)) {
let tokens = run_tokens(record.program.markers,marker);
let start = select(thought.after_start,0u,marker == START);
if ends_with(history,start,thought.searched,List(tokens.start,tokens.count - 1u)) {
token = state[tokens.start + tokens.count - 1u];
}
}
return token;
}

fn allows_forced(view:View,program:Program,token:u32) -> bool {
let text = text_unless(program,token,TEXT_IS_SPECIAL);
return has_verdict(view,VERDICTS_ALLOWED,token) | ((text.x == text.y) & !is_listed(program.stop_tokens,token));
}

fn keep_checkpoint(view:View,sequence:u32,record:SequenceRecord,keeps:bool,thread:u32) {
let verdicts = verdicts_of(view);
let checkpoints = scratch[verdicts + VERDICTS_CHECKPOINTS];
let slot = record.progress.length / CHECKPOINT_TOKENS % CHECKPOINTS;
if keeps & (thread < STACKED_CHECKPOINT_WORDS) {
state[checkpoints + slot * STACKED_CHECKPOINT_WORDS + thread] = scratch[verdicts + VERDICTS_WORDS + thread];
}
let other = THREADS - 1u - thread;
if keeps & (other < CHECKPOINTS) & (other != slot) {
let seen = checkpoints + other * STACKED_CHECKPOINT_WORDS + CHECKPOINT_SEEN;
state[seen] = select(state[seen],0u,state[seen] > record.parsed);
}
storageBarrier();
if keeps & (thread == 0u) {
state[sequence + SEQUENCE_RECORD_PARSED] = record.progress.length;
}
}

fn repeating_token(history:History,record:SequenceRecord,size:u32) -> u32 {
let end = end_of(history);
let compared = size * (record.program.pattern_copies - 1u) - 1u;
var matches = compared + size <= end - record.progress.prompt;
for (var done = 0u; matches & (done < compared); done += 4u) {
let indices = end - min(vec4(done + 1u) + LANES,vec4(compared));
matches = all(history_quad(history,indices) == history_quad(history,indices - size));
}
var token = NONE;
if matches {
token = history_token(history,end - size);
}
return token;
}

fn look_back(view:View,history:History,record:SequenceRecord,thought:Thought,thread:u32) {
let program = record.program;
let lookback = lookback_of(view);
let answer = answer_start(thought,record);
if thread <= LOOKBACK_HELD {
atomicExchange(&findings[thread],0u);
}
workgroupBarrier();
if has(view.flags,FLAG_STOP_STRINGS) {
let most = STRING_BYTES - u32(record.progress.status == STATUS_RUNNING);
let held = find_begun_letters(history,program,min(thought.searched - answer,most),thread);
if held != 0u {
atomicMax(&findings[LOOKBACK_HELD],held);
}
}
let runs = program.stop_sequences;
for (var index = thread; index < piece_count(runs); index += THREADS) {
let piece = compare_piece(history,answer,runs,index);
if piece.differs {
atomicOr(&findings[LOOKBACK_RUNS + piece.run / 32u],1u << (piece.run % 32u));
}
}
for (var index = thread; index < program.pattern_sizes; index += THREADS) {
scratch[lookback + LOOKBACK_PATTERNS + index] = repeating_token(history,record,program.shortest_pattern + index);
}
if thread < MOST_MARKERS {
scratch[lookback + LOOKBACK_MARKERS + thread] = awaited_token(record,history,thought,thread);
}
workgroupBarrier();
if thread <= LOOKBACK_IS_THINKING {
scratch[lookback + thread] = select(atomicLoad(&findings[min(thread,LOOKBACK_HELD)]),u32(is_open(thought)),thread > LOOKBACK_HELD);
}
}

fn ends_inside_character(program:Program,history:History,thought:Thought,vocab:u32) -> bool {
var bytes = 0u;
var ones = 1u;
for (var back = 1u; back <= min(thought.searched - thought.after_start,CHARACTER_WAIT); back++) {
let token = history_token(history,thought.searched - back);
let text = select(vec2(0u),text_of(program,min(token,vocab - 1u)),token < vocab);
for (var at = text.y; (at > text.x) & (ones == 1u) & (bytes < 3u); at--) {
ones = 31u - firstLeadingBit(~(text_byte(at - 1u) << 24u));
bytes++;
}
}
return (ones > bytes) & (bytes != 0u);
}

fn is_due(record:SequenceRecord,history:History,thought:Thought,begun:u32,vocab:u32) -> bool {
let program = record.program;
let end = thought.searched;
let spent = thought.after_start + program.thought_budget;
var due = ends_with(history,select(thought.after_start,spent,program.has_closing != 0u),end,List(program.thought_ending.start,begun));
if (begun == 0u) & (program.text_offsets != NONE) & (end - max(spent,record.progress.prompt) < CHARACTER_WAIT) {
due = !ends_inside_character(program,history,thought,vocab);
}
return due;
}

fn find_forced(view:View,record:SequenceRecord,history:History,thought:Thought,vocab:u32,thread:u32) -> TileBest {
const ID_BITS = 32u - ID_SHIFT;
let program = record.program;
let end = thought.searched;
var claim = 0u;
for (var index = thread; index < program.forced.count; index += THREADS) {
let at = program.forced.start + 2u * index;
claim = select(claim,(1u << ID_BITS) | state[at + 1u],state[at] == end - record.progress.prompt);
}
if is_open(thought) & (end - thought.after_start >= program.thought_budget) & (thread < program.thought_ending.count) {
if is_due(record,history,thought,thread,vocab) {
claim = ((thread + 2u) << ID_BITS) | state[program.thought_ending.start + thread];
}
}
claim = workgroup_max(claim,thread);
let token = claim & low_bits(ID_BITS);
if thread == 0u {
store_place(view.bests + view.scanners * TILE_BEST_WORDS,0u,place(KEY_ZERO,token));
}
var key = KEY_FORCED;
if has(view.flags,FLAG_GRAMMAR) & (claim != 0u) {
key = select(KEY_BLOCKED,key,allows_forced(view,program,token));
}
return TileBest(select(U64_ZERO,place(key,token),claim != 0u),0u,0u);
}

fn f32_add(a:u32,b:u32) -> u32 {
let magnitudes = vec2(abs_diff(a,KEY_ZERO),abs_diff(b,KEY_ZERO));
let large = f32_parts(max(magnitudes.x,magnitudes.y));
let small = f32_parts(min(magnitudes.x,magnitudes.y));
let gap = min(large.y - small.y,31u);
let shifted = (small.x << 7u) >> gap;
let addend = shifted | u32((shifted << gap) != (small.x << 7u));
let sum = (large.x << 7u) + select(addend,0u - addend,(a ^ b) >= SIGN);
let negative = select(a,b,magnitudes.x < magnitudes.y) < KEY_ZERO;
return real_nearest(real_signed(real_from_word(sum,i32(large.y) - 157),negative));
}

fn f32_sub(a:u32,b:u32) -> u32 {
return f32_add(a,0u - b);
}

fn apply_repetition(penalties:Penalties,key:u32) -> u32 {
let x = real_from_key(key);
let by = penalties.repetition;
let divides = key > KEY_ZERO;
let product = mul32(x.mantissa,select(by.mantissa,penalties.reciprocal,divides));
let guess = product.y >> 4u;
let divisor = by.mantissa >> 8u;
let rest = (x.mantissa << 19u) - guess * divisor;
let quotient = 2u * (guess + u32(rest >= divisor)) + u32((rest != 0u) & (rest != divisor));
let word = select(product.y | u32(product.x != 0u),quotient,divides);
let exponent = x.exponent + select(by.exponent + 32,-by.exponent - 28,divides);
return real_nearest(real_signed(real_from_word(word,exponent),!divides));
}

fn count_penalty(penalties:Penalties,count:u32) -> u32 {
let times = real_count(count);
let product = mul32(penalties.frequency.mantissa,times.mantissa);
let size = real_from_word(product.y | u32(product.x != 0u),penalties.frequency.exponent + times.exponent + 32);
let amount = f32_add(penalties.presence,real_nearest(real_signed(size,penalties.frequency.negative != 0u)));
return select(KEY_ZERO,amount,count != 0u);
}

fn decayed_penalty(penalties:Penalties,decay:Decay,near:Occurrences,count:u32) -> u32 {
var presence = U64(0u,1u << (WEIGHT_BITS - 32u));
var frequency = near.mass;
if decay.of_presence != 0u {
presence = select(aged_weight(decay,near.oldest),U64_ZERO,near.count < count);
frequency = sub64(frequency,presence);
}
let sum = real_add(real_mul(real_from_key(penalties.presence),real_new(presence,-i32(WEIGHT_BITS))),real_mul(penalties.frequency,real_new(frequency,-i32(WEIGHT_BITS))));
return select(KEY_ZERO,real_nearest(sum),count != 0u);
}

fn weigh_tile(task:ScanTask,row:Row,whole:Octets,drawn:TileBest,tile:u32,thread:u32) {
let start = tile * TILE;
var best = drawn;
if task.view.visible != NONE {
var view:View;
view.flags = FLAG_EXACT_FIRST;
view.maxima = task.raw_maxima;
view.ceilings = NONE;
view.visible = NONE;
workgroupBarrier();
best = summarise(view,row,Noise(),whole,existing(row,start + thread * BLOCK),tile,thread);
}
var raw = whole;
if row.vocab - start < TILE {
let token = start + thread * OCTET;
const GAP = THREADS * OCTET;
raw = Octets(shown(raw[0],existing(row,token)),shown(raw[1],existing(row,token + GAP)),shown(raw[2],existing(row,token + 2u * GAP)),shown(raw[3],existing(row,token + 3u * GAP)));
}
let first = key_at(best.first);
var sum = vec2(0u);
if is_plain(first) & (best.bad_mark == 0u) {
for (var half = 0u; half < 2u; half++) {
sum = add_plain_octet(add_plain_octet(sum,first,raw[0]),first,raw[1]);
raw = Octets(raw[2],raw[3],raw[2],raw[3]);
}
}
else {
sum = weigh_with_care(row,start,first,thread);
}
sum = sum_of_tile(sum,thread);
if thread == 0u {
scratch[task.raw_masses + 2u * tile] = sum.x;
scratch[task.raw_masses + 2u * tile + 1u] = sum.y;
store_tile_best(task.raw_bests + tile * TILE_BEST_WORDS,best);
}
}

fn scan_tile(task:ScanTask,row:Row,noise:Noise,tile:u32,thread:u32) -> TileBest {
let token = tile * TILE + thread * OCTET;
let raw = Octets(raw_octet(row,token),raw_octet(row,token + THREADS * OCTET),raw_octet(row,token + 2u * THREADS * OCTET),raw_octet(row,token + 3u * THREADS * OCTET));
let visible = visible_word(task,row,tile * THREADS + thread);
if task.raw_masses != NONE {
prepare_weighing(thread);
}
let best = summarise(task.view,row,noise,raw,visible,tile,thread);
if task.raw_masses != NONE {
weigh_tile(task,row,raw,best,tile,thread);
}
return best;
}

const GAP_BITS = 20u;

const STEP_BITS = 16u;

const STEP_DISTANCE = 1512775u;

const POWERS = 336u;

const SLOPE_START = 65526u;

const SLOPE_FALL = 31975u;

const PLAIN_LOGIT = 1024.0;

const LOWEST_PLAIN = 3305103360u;

const FARTHEST_GAP = (POWERS - 1u) << STEP_BITS;

var<workgroup> powers:array<u32,POWERS>;

const LANE_SUMS = 32u;

var<workgroup> tile_sums:array<array<atomic<u32>,1u + LANE_SUMS>,2>;

fn prepare_weighing(thread:u32) {
if thread < 2u * (1u + LANE_SUMS) {
atomicExchange(&tile_sums[thread % 2u][thread / 2u],0u);
}
for (var steps = thread; steps < POWERS; steps += THREADS) {
let parts = exp2_parts(steps * STEP_DISTANCE);
powers[steps] = (parts.x & ~31u) | min(parts.y,31u);
}
}

fn add_gaps(sum:vec2<u32>,gaps:vec4<u32>) -> vec2<u32> {
let near = min(gaps,vec4(FARTHEST_GAP));
let steps = near >> vec4(STEP_BITS);
let power = vec4(powers[steps.x],powers[steps.y],powers[steps.z],powers[steps.w]);
let rest = near & vec4((1u << STEP_BITS) - 1u);
let fall = (rest * (SLOPE_START - ((rest * SLOPE_FALL) >> vec4(GAP_BITS)))) >> vec4(16u);
let weights = (power - (((power >> vec4(15u)) * fall) >> vec4(5u))) >> (power & vec4(31u));
let pairs = weights.xy + weights.zw;
return sum + vec2((pairs.x >> SUM_SHIFT) + (pairs.y >> SUM_SHIFT),pairs.x + pairs.y);
}

fn plain_gaps(first:u32,raw:vec4<u32>) -> vec4<u32> {
let bits = min(raw,vec4(LOWEST_PLAIN));
let logits = bitcast<vec4<f32>>(vec4(widen(bits.x),widen(bits.y),widen(bits.z),widen(bits.w)));
return first - vec4<u32>(vec4<i32>(logits * f32(1u << GAP_BITS)));
}

fn add_plain_octet(sum:vec2<u32>,first:u32,raw:Octet) -> vec2<u32> {
let scaled = scaled_logit(first,i32(GAP_BITS));
return add_gaps(add_gaps(sum,plain_gaps(scaled,raw.front)),plain_gaps(scaled,raw.back));
}

fn half_logit(key:u32) -> f32 {
return bitcast<f32>(key_to_bits(max(key,KEY_LOWEST))) * 0.5;
}

fn is_plain(first:u32) -> bool {
return abs(half_logit(first)) < PLAIN_LOGIT / 2.0;
}

fn weigh_with_care(row:Row,start:u32,first:u32,thread:u32) -> vec2<u32> {
var sum = vec2(0u);
for (var token = start + thread; token < min(start + TILE,row.vocab); token += THREADS) {
let key = raw_key(row,token);
let is_near = (key != KEY_MASKED) & (half_logit(first) - half_logit(key) < PLAIN_LOGIT / 2.0);
let gap = scaled_logit(first,i32(GAP_BITS)) - scaled_logit(key,i32(GAP_BITS));
sum = add_gaps(sum,vec4(select(NONE,gap,is_near),vec3(NONE)));
}
return sum;
}

fn sum_of_tile(own:vec2<u32>,thread:u32) -> vec2<u32> {
let lane = 1u + thread % LANE_SUMS;
atomicAdd(&tile_sums[0][lane],own.x);
atomicAdd(&tile_sums[1][lane],own.y);
workgroupBarrier();
if thread < 2u * LANE_SUMS {
atomicAdd(&tile_sums[thread / LANE_SUMS][0],atomicLoad(&tile_sums[thread / LANE_SUMS][lane]));
}
workgroupBarrier();
return vec2(atomicLoad(&tile_sums[0][0]),atomicLoad(&tile_sums[1][0]));
}

fn visible_word(task:ScanTask,row:Row,block:u32) -> u32 {
let within = min(block,(row.vocab - 1u) / BLOCK);
var word = existing(row,block * BLOCK);
if task.view.visible != NONE {
word &= allowed_word(task,within);
scratch[task.view.visible + block] = word;
}
return word;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
if id.x >= view.scanners {
return;
}
let stores_row_state = (id.x == 0u) & (thread == THREADS - 1u);
var record:SequenceRecord;
var late = false;
if stores_row_state | (id.x >= plan.header.tiles) {
late = is_late();
record = load_sequence_record(task.sequence);
record.counted.entries = select(record.counted.entries,0u,late);
}
else {
record.progress.length = state[task.sequence + PROGRESS_LENGTH];
record.progress.prompt = state[task.sequence + PROGRESS_PROMPT];
}
var history = History(task.sequence,record.progress.length,view.ids,U64_ZERO);
var position = record.progress.length - record.progress.prompt;
var depth = 0u;
if task.draw_row > 0u {
history.ids -= task.draw_row * ROW_IDS_WORDS;
history.ancestors = ancestors_of(history.ids,task.draw_row);
depth = depth_of(history);
position += depth;
}
var best:TileBest;
if id.x < plan.header.tiles {
best = scan_tile(task,row,Noise(U64(view.seed_low,view.seed_high),position),id.x,thread);
}
else if has(view.flags,FLAG_LOOKS_BACK) & (id.x + 1u == view.scanners) {
}
else {
}
if thread == 0u {
store_tile_best(view.bests + id.x * TILE_BEST_WORDS,best);
}
if stores_row_state {
store_row_state(view.row_state,state_of_row(task,record,history,depth,position,late));
note_step(late);
}
}

const RAW_LOWEST = 4227792896u;

const LOWEST_PLAIN = 3892248576u;

struct Plan {
header:Header,
tasks:array<SelectTask>
}

var<workgroup> bin_amounts:array<atomic<u32>,2u * THREADS>;

fn order_of_gap(gap:u32) -> U64 {
return U64(0u,~(FAR + gap));
}

fn widest_gap(search:Search) -> u32 {
return ~(search.low.y + u32(search.low.x != 0u)) - FAR;
}

fn floor_at_distance(kept:Interval,scale:Scale,distance:u32) -> Place {
return max64(kept.floor,floor_of(least_key_within(float_scale_new(scale),distance)));
}

fn lowest_key_within(kept:Interval,scale:Scale,distance:u32,thread:u32) -> u32 {
var low = key_at(floor_at_distance(kept,scale,distance));
var high = min(key_before(float_scale_new(scale),distance),scale.first);
while (agreed(low < high,thread)) {
let gap = (high - low) / THREADS + 1u;
let key = low + min(thread * gap,high - low);
let beyond = workgroup_max(select(0u,key,distance_of(scale,key) > distance),thread);
high = select(beyond + min(gap,high - beyond),low,beyond == 0u);
low = max(low,beyond + 1u);
}
return low;
}

fn first_below(row:Row,kept:Interval,key:u32,thread:u32) -> Place {
var own = KEY_MASKED;
for (var tile = 0u; tile < kept.has_row * row.tiles; tile++) {
let maximum = scratch[row.maxima + tile * THREADS + thread];
own = max(own,select(KEY_MASKED,maximum,maximum < key));
}
let floor = max64(kept.floor,floor_of(workgroup_max(own,thread)));
var first = U64_ZERO;
var sweep = sweep_part(row,kept,0u,1u);
loop {
sweep = next_batch(sweep,row,floor,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
for (var hits = group_hits(group,threshold_new(key_at(floor))); hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
first = max64(first,select(U64_ZERO,at,(key_at(at) < key) & is_inside(at,kept)));
}
}
if is_swept(sweep,thread) {
break;
}
}
first = workgroup_max64(first,0u,thread).xy;
return select(first,kept.first,key_at(first) == KEY_MASKED);
}

fn farthest_needed(query:Query,tokens:u32) -> u32 {
let bits = max(WEIGHT_BITS + (32u - countLeadingZeros(tokens)) + leading_zeros64(query.spare),64u) - 63u;
return select(min(bits,64u) << FRACTION_BITS,FAR,all(query.spare == U64_ZERO));
}

const LIKELY_TAIL = 8191u;

fn first_search(task:SelectTask,kept:Interval,scale:Scale,tail:u32) -> Search {
let query = kept.query;
let farthest = farthest_needed(query,tail);
var low = kept.floor;
var high = kept.first;
if task.job == SELECT_NEAREST {
low = order_of_gap(max(query.centre,abs_diff(farthest,query.centre)));
high = order_of_gap(0u);
}
else if task.job == SELECT_MASS {
low = floor_at_distance(kept,scale,farthest);
}
return search_new(low,high,select(max64(query.amount,U64_ONE),U64(task.count,0u),task.job == SELECT_COUNT));
}

fn is_found(search:Search,job:u32) -> bool {
let is_one_value = (job == SELECT_NEAREST) & (search.low.y + u32(search.low.x != 0u) == search.high.y);
return is_one_value | (search.tokens <= select(1u,search.needed.x,job == SELECT_COUNT));
}

const TIE_BITS = 16u;

fn tells_ties(search:Search,job:u32) -> bool {
return (job == SELECT_NEAREST) & (search.shift <= 32u + TIE_BITS);
}

fn tie_word(order:U64) -> u32 {
return (order.y & low_bits(TIE_BITS)) | (~order.y << TIE_BITS);
}

fn count_of_ties(word:u32) -> u32 {
return 1u + u32((word & (word >> TIE_BITS)) != 0u);
}

fn add_to_bin(bin:u32,order:U64,amount:U64,by_ties:bool) {
if by_ties {
atomicOr(&bin_counts[bin],tie_word(order));
}
else {
atomicAdd(&bin_counts[bin],1u);
}
let before = atomicAdd(&bin_amounts[bin],amount.x);
let high = amount.y + u32(before + amount.x < before);
if high != 0u {
atomicAdd(&bin_amounts[THREADS + bin],high);
}
}

fn fill_bins(task:SelectTask,row:Row,kept:Interval,scale:Scale,search:Search,part:u32,thread:u32) -> Bin {
atomicExchange(&bin_amounts[thread],0u);
atomicExchange(&bin_amounts[THREADS + thread],0u);
clear_counts(thread);
let by_nearness = task.job == SELECT_NEAREST;
let by_ties = tells_ties(search,task.job);
var floor = search.low;
var settled = vec2(key_at(search.high) + 1u,NONE);
if by_nearness {
let floats = float_scale_new(scale);
let centre = kept.query.centre;
let least_gap = ~search.high.y - FAR;
floor = floor_at_distance(kept,scale,centre + widest_gap(search));
settled = vec2(key_before(floats,centre + least_gap),select(least_key_within(floats,centre - least_gap),NONE,centre < least_gap));
}
let threshold = threshold_new(key_at(floor));
var sweep = sweep_part(row,kept,part,select(task.parts,1u,task.later == NONE));
loop {
sweep = next_batch(sweep,row,floor,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
var hits = group_hits(group,threshold);
if (countOneBits(hits) > 2u) & (group.token != NONE) {
hits &= ~row_hits(group,threshold_new(settled.x)) | row_hits(group,threshold_new(settled.y));
}
for (; hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
let distance = distance_of(scale,key_at(at));
let order = select(at,order_of_gap(abs_diff(distance,kept.query.centre)),by_nearness);
if is_searched(search,order) {
let amount = select(weight(distance),U64_ONE,task.job == SELECT_COUNT);
if is_inside(at,kept) {
add_to_bin(bin_of(search,order),order,amount,by_ties);
}
}
}
}
if is_swept(sweep,thread) {
break;
}
}
return Bin(atomicLoad(&bin_counts[thread]),U64(atomicLoad(&bin_amounts[thread]),atomicLoad(&bin_amounts[THREADS + thread])));
}

fn bin_address(shared_pass:u32,part:u32,thread:u32) -> u32 {
return shared_pass + SEARCH_WORDS + (part * THREADS + thread) * BIN_WORDS;
}

fn earlier_bin(task:SelectTask,part:u32,thread:u32) -> Bin {
let bin = load_bin(bin_address(task.earlier,min(part,task.parts - 1u),thread));
return Bin(select(0u,bin.count,part < task.parts),select(U64_ZERO,bin.amount,part < task.parts));
}

fn add_bins(a:Bin,b:Bin,by_ties:bool) -> Bin {
return Bin(select(a.count + b.count,a.count | b.count,by_ties),add64(a.amount,b.amount));
}

fn join_earlier_bins(task:SelectTask,by_ties:bool,thread:u32) -> Bin {
var sum:Bin;
for (var part = 0u; part < task.parts; part += 4u) {
let front = add_bins(earlier_bin(task,part,thread),earlier_bin(task,part + 1u,thread),by_ties);
let back = add_bins(earlier_bin(task,part + 2u,thread),earlier_bin(task,part + 3u,thread),by_ties);
sum = add_bins(add_bins(sum,front,by_ties),back,by_ties);
}
return sum;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
if id.x >= select(task.parts,1u,task.later == NONE) {
return;
}
var kept = open_interval(view,thread);
let scale = scale_of(kept);
let lowest = first_search(task,kept,scale,row.vocab).low;
var search = first_search(task,kept,scale,min(row.vocab,LIKELY_TAIL));
var has_bins = task.earlier != NONE;
if has_bins {
search = load_search(task.earlier);
}
while (agreed(!is_found(search,task.job),thread)) {
let by_ties = tells_ties(search,task.job);
var bin:Bin;
if has_bins {
bin = join_earlier_bins(task,by_ties,thread);
}
else {
bin = fill_bins(task,row,kept,scale,search,id.x,thread);
if task.later != NONE {
store_bin(bin_address(task.later,id.x,thread),bin);
break;
}
}
bin.count = select(bin.count,count_of_ties(bin.count),by_ties);
search = narrow(search,bin,thread);
if (search.tokens == 0u) & less64(lowest,search.low) {
search = search_new(lowest,sub64(search.low,U64_ONE),search.needed);
}
has_bins = false;
}
if task.later != NONE {
if (id.x == 0u) & (thread == 0u) {
store_search(task.later,search);
}
return;
}
var last = search.low;
if task.job == SELECT_NEAREST {
let centre = kept.query.centre;
let radius = widest_gap(search);
last = floor_of(lowest_key_within(kept,scale,centre + radius,thread));
if agreed(radius < centre,thread) {
kept.first = first_below(row,kept,lowest_key_within(kept,scale,centre - radius - 1u,thread),thread);
}
}
save_interval(view,cut_at(kept,last),thread);
}

const SELECT_COUNT = 0u;

const SELECT_MASS = 1u;

const SELECT_NEAREST = 2u;

struct SelectTask {
view:View,
job:u32,
count:u32,
parts:u32,
earlier:u32,
later:u32
}

const SEARCH_WORDS = 8u;

fn load_search(at:u32) -> Search {
return Search(vec2<u32>(scratch[at + 0u],scratch[at + 1u]),vec2<u32>(scratch[at + 2u],scratch[at + 3u]),vec2<u32>(scratch[at + 4u],scratch[at + 5u]),scratch[at + 6u],scratch[at + 7u]);
}

fn store_search(at:u32,value:Search) {
scratch[at + 0u] = value.low.x;
scratch[at + 1u] = value.low.y;
scratch[at + 2u] = value.high.x;
scratch[at + 3u] = value.high.y;
scratch[at + 4u] = value.needed.x;
scratch[at + 5u] = value.needed.y;
scratch[at + 6u] = value.shift;
scratch[at + 7u] = value.tokens;
}

const BIN_WORDS = 3u;

fn load_bin(at:u32) -> Bin {
return Bin(scratch[at + 0u],vec2<u32>(scratch[at + 1u],scratch[at + 2u]));
}

fn store_bin(at:u32,value:Bin) {
scratch[at + 0u] = value.count;
scratch[at + 1u] = value.amount.x;
scratch[at + 2u] = value.amount.y;
}

fn key_before(scale:FloatScale,distance:u32) -> u32 {
let key = max(key_near_distance(scale,min(distance,FAR) - SCORE_MARGIN),KEY_LOWEST) + 2u;
return select(NONE,key,scale.is_sound & (distance > SCORE_MARGIN));
}

fn sweep_part(row:Row,kept:Interval,part:u32,parts:u32) -> Sweep {
var sweep = sweep_new(row,kept);
sweep.unread = select(0u,kept.listed,part == 0u);
sweep.tile = sweep.tiles * part / parts;
sweep.tiles = sweep.tiles * (part + 1u) / parts;
return sweep;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let before = open_interval(view,thread);
let kept = rule(before,task.call,measured(plan.header,view,task.job,thread),noise_of(view),thread);
save_interval(view,kept,thread);
if (thread == 0u) & (kept.mu != before.mu) & can_draw(kept.reading) {
scratch[view.outcome + ROW_RESULT_MU] = kept.mu;
}
}

const GREEDY_BELOW = 3072837036u;

const LOG2_E_MANTISSA = 3098164009u;

fn heat(kept:Interval,factor:Real) -> Interval {
var heated = kept;
let product = real_mul(kept.temperature,factor);
if real_is_below(product,real_from_key(GREEDY_BELOW)) {
heated.floor = kept.first;
}
else {
heated.temperature = product;
heated.rate = real_div(LOG2_E,product);
}
return heated;
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let middle = real_from_key(call.value);
let range = real_from_key(call.second_value);
let exponent = call.third_value;
let low = real_max(real_sub(middle,range),REAL_ZERO);
let evenness = real_div(entropy(totals.sum,totals.moment),real_log2(real_count(totals.count)));
var power = real_exp2_neg(real_mul(real_log2(evenness),real_from_key(exponent)));
power = real_select(REAL_ONE,power,(evenness.mantissa != 0u) & real_is_below(evenness,REAL_ONE));
power = real_select(power,REAL_ZERO,(evenness.mantissa == 0u) & (exponent != KEY_ZERO));
let factor = real_add(low,real_mul(real_sub(real_add(middle,range),low),power));
return heat(kept,real_select(REAL_ONE,factor,totals.count > 1u));
}

const REAL_ZERO = Real(0u,ZERO_EXPONENT,0u);

const REAL_ONE = Real(SIGN,-31,0u);

const LOG2_E = Real(LOG2_E_MANTISSA,-31,0u);

fn real_is_below(a:Real,b:Real) -> bool {
return real_sub(a,b).negative != 0u;
}

fn real_max(a:Real,b:Real) -> Real {
return real_select(a,b,real_is_below(a,b));
}

fn real_exp2_neg(bits:Real) -> Real {
let capped = min(real_to_fixed(bits,i32(FRACTION_BITS)),SIGN);
let parts = exp2_parts(capped);
let guess = real_new(U64(parts.x,0u),-i32(MANTISSA_BITS + parts.y));
let excess = real_add(real_log2(guess),real_new(U64(capped,0u),-i32(FRACTION_BITS)));
return real_sub(guess,real_mul(guess,real_mul(excess,LN_2)));
}

const ENDLESS_EXPONENT = 65536i;

fn keep_in_reach(kept:Interval,bits:Real) -> Interval {
return cut_at(kept,floor_of(key_in_reach(scale_of(kept),bits)));
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let least = call.value;
return keep_in_reach(kept,probability_reach(least,totals.sum));
}

fn key_in_reach(scale:Scale,reach:Real) -> u32 {
return select(key_within(scale.first,real_div(reach,scale.rate)),scale.first + 1u,reach.negative != 0u);
}

fn surprise_of(probability:u32) -> Real {
let endless = real_new(U64_ONE,ENDLESS_EXPONENT);
return real_select(real_neg(real_log2(real_from_key(probability))),endless,probability == KEY_ZERO);
}

fn probability_reach(probability:u32,mass:U64) -> Real {
return real_sub(surprise_of(probability),log_total(mass));
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let eta = call.value;
let from_eta = surprise_of(eta);
let from_entropy = real_add(real_mul(from_eta,REAL_HALF),entropy(totals.sum,totals.moment));
return keep_in_reach(kept,real_sub(real_max(from_eta,from_entropy),log_total(totals.sum)));
}

const REAL_HALF = Real(SIGN,-32,0u);

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let token = call.value;
var next = kept;
let id = place(KEY_MASKED,token).x;
if call.index == 0u {
next.query = ANY_TOKEN;
next.query.excluded = id;
}
else if has_ends(totals) {
next.first = first_end(totals);
next.excluded = id;
}
return next;
}

fn has_ends(totals:Totals) -> bool {
return key_at(totals.sum) != KEY_MASKED;
}

fn first_end(totals:Totals) -> Place {
return totals.sum;
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let share = call.value;
return keep_in_reach(kept,surprise_of(share));
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let tau = call.value;
let eta = call.second_value;
var next = kept;
let total = log_total(totals.sum);
if call.index == 0u {
next = keep_in_reach(kept,real_sub(real_from_key(kept.mu),total));
}
else if !has(kept.reading.y,STATUS_FORCED_BIT) {
let excess = real_sub(surprise(scale_of(kept),key_at(kept.winner),total),real_from_key(tau));
next.mu = real_nearest(real_sub(real_from_key(kept.mu),real_mul(real_from_key(eta),excess)));
}
return next;
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let temperature = call.value;
return heat(kept,real_from_key(temperature));
}

var<workgroup> candidates:array<Place,THREADS>;

var<workgroup> entropy_parts:array<U64,THREADS>;

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let share = call.value;
var own = U64_ZERO;
if thread < kept.listed {
own = load_place(kept.list,thread);
}
let is_kept = is_inside(own,kept);
let distance = select(FAR,distance_of(scale_of(kept),key_at(own)),is_kept);
let mass = weight(distance);
let first_surprise = real_to_fixed(log_total(workgroup_sum(mass,thread)),i32(FRACTION_BITS));
let part = moment_of(mass,distance + first_surprise);
candidates[thread] = own;
entropy_parts[thread] = part;
let most = mass_share(share,workgroup_sum(part,thread));
var sum = U64_ZERO;
for (var other = 0u; other < kept.listed; other++) {
sum = add64(sum,select(entropy_parts[other],U64_ZERO,less64(candidates[other],own)));
}
let fits = is_kept & !less64(most,sum);
return cut_at(kept,~workgroup_max64(select(U64_ZERO,~own,fits),0u,thread).xy);
}

fn moment_of(mass:U64,bits:u32) -> U64 {
var moment = shr64(mul32(mass.x,bits),FRACTION_BITS);
if mass.y != 0u {
moment = add64(moment,shl64(mul32(mass.y,bits),32u - FRACTION_BITS));
}
return moment;
}

const SIGMA_RANGE = 1000u;

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let deviations = call.value;
var next = kept;
let first = key_at(kept.first);
let count = real_count(totals.count);
if call.index == 0u {
next.query = ANY_TOKEN;
next.query.lowest_key = key_within(first,real_count(SIGMA_RANGE));
}
else if call.index == 1u {
next.query.lowest_key = key_at(last_end(totals));
}
else if call.index == 2u {
next.query.centre = real_to_fixed(real_div(real_new(totals.sum,0),count),0);
}
else {
let shift = spread_new(first,kept.query.lowest_key).shift;
let variance = real_div(real_new(totals.sum,i32(SQUARE_SHIFT) - 2 * shift),count);
next = cut_at(kept,floor_of(key_within(first,real_mul(real_from_key(deviations),real_sqrt(variance)))));
}
return next;
}

fn real_sqrt(a:Real) -> Real {
let shift = 32 - (a.exponent & 1);
let square = shl64(U64(a.mantissa,0u),u32(shift));
var root = 0u;
for (var bit = SIGN; bit != 0u; bit >>= 1u) {
root |= select(bit,0u,less64(square,mul32(root | bit,root | bit)));
}
return real_new(U64(root,0u),(a.exponent - shift) >> 1u);
}

fn last_end(totals:Totals) -> Place {
return ~totals.moment;
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let share = call.value;
var asking = kept;
asking.query.amount = mass_share(share,totals.sum);
asking.query.spare = sub64(totals.sum,asking.query.amount);
return asking;
}

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let share = call.value;
var next = kept;
next.query.centre = real_to_fixed(mean_distance(totals.sum,totals.moment),i32(FRACTION_BITS));
next.query.amount = mass_share(share,totals.sum);
next.query.spare = sub64(totals.sum,next.query.amount);
return next;
}

const STREAM_COIN = 536870912u;

fn rule(kept:Interval,call:RuleCall,totals:Totals,noise:Noise,thread:u32) -> Interval {
let probability = call.value;
let threshold = call.second_value;
var next = kept;
if call.index == 0u {
let coin = shr64(random_bits(noise,STREAM_COIN + call.coin),1u);
let acts = less64(coin,mass_share(probability,U64(0u,SIGN)));
next.query = ANY_TOKEN;
next.query.lowest_key = select(NONE,key_in_reach(scale_of(kept),probability_reach(threshold,totals.sum)),acts);
}
else if has_ends(totals) {
next.first = last_end(totals);
}
return next;
}

const PIVOTS = 32u;

const PIVOT_THREADS = THREADS / PIVOTS;

const UNREAD = NONE;

var<workgroup> ranks:array<atomic<u32>,THREADS>;

var<workgroup> candidate_count:atomic<u32>;

var<workgroup> sorted:array<Place,SHORT_K>;

fn own_maximum(row:Row,kept:Interval,first_span:Span,thread:u32) -> u32 {
var own = span_max(first_span);
for (var tile = SPAN_TILES; tile < row.tiles; tile += SPAN_TILES) {
own = max(own,span_max(load_span(row.maxima,row.tiles,tile,thread)));
}
let quads = quads_in(kept.listed);
for (var index = thread; index < quads; index += 2u * THREADS) {
let second = select(index,index + THREADS,index + THREADS < quads);
own = max(own,max4(max(list_keys(kept.list,kept.listed,index),list_keys(kept.list,kept.listed,second))));
}
return own;
}

fn maxima_reaching(pivot:u32,index:u32) -> vec4<u32> {
let a = word_slots[index];
let b = word_slots[index + PIVOT_THREADS];
return vec4<u32>(vec4(a[0],a[1],a[2],a[3]) >= vec4(pivot)) + vec4<u32>(vec4(b[0],b[1],b[2],b[3]) >= vec4(pivot));
}

fn floor_from_threads(own:u32,k:u32,thread:u32) -> Place {
word_slots[thread / 4u][thread % 4u] = own;
atomicExchange(&ranks[thread],0u);
workgroupBarrier();
let pivot = word_slots[thread % PIVOTS * (PIVOT_THREADS / 4u)][0];
let part = thread / PIVOTS;
let reaching = maxima_reaching(pivot,part) + maxima_reaching(pivot,part + 2u * PIVOT_THREADS) + maxima_reaching(pivot,part + 4u * PIVOT_THREADS) + maxima_reaching(pivot,part + 6u * PIVOT_THREADS);
atomicAdd(&ranks[thread % PIVOTS],sum4(reaching));
zero_cells(thread);
workgroupBarrier();
let is_enough = atomicLoad(&ranks[thread]) >= k;
return floor_of(max(max_in_zeroed_cells(select(0u,pivot,is_enough)),KEY_LOWEST));
}

fn list_ids(token:u32,hits:u32) -> u32 {
var left = hits;
for (var slot = atomicAdd(&candidate_count,countOneBits(hits)); (left != 0u) & (slot < SHORTLIST); slot++) {
pair_slots[slot / 4u][slot % 4u] = place(UNREAD,token + firstTrailingBit(left));
left &= left - 1u;
}
return left;
}

fn collect(row:Row,kept:Interval,thread:u32) -> u32 {
pair_slots[thread / 4u][thread % 4u] = U64_ZERO;
atomicExchange(&ranks[thread],0u);
if thread == 0u {
atomicExchange(&candidate_count,0u);
}
var best_left = U64_ZERO;
let threshold = threshold_new(key_at(kept.floor));
let is_threshold_exact = (kept.floor.x == 0u) & !has(kept.reading.y,STATUS_NON_FINITE_BIT);
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,kept.floor,thread);
for (var start = 0u; start < sweep.groups; start += THREADS) {
let index = start + (thread + (((start + kept.floor.y) * GOLDEN_RATIO) >> 24u)) % THREADS;
if index < sweep.groups {
let group = batch_group(sweep,row,index);
var hits = group_hits(group,threshold);
if (group.token != NONE) & is_threshold_exact & (hits != 0u) {
hits = list_ids(group.token,hits);
}
for (; hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
if !less64(at,kept.floor) {
let slot = atomicAdd(&candidate_count,1u);
if slot < SHORTLIST {
pair_slots[slot / 4u][slot % 4u] = at;
}
else {
best_left = max64(best_left,at);
}
}
}
}
}
if is_swept(sweep,thread) {
break;
}
}
var own = pair_slots[thread / 4u][thread % 4u];
if key_at(own) == UNREAD {
own.y = raw_key(row,token_at(own));
}
pair_slots[thread / 4u][thread % 4u] = max64(own,best_left);
workgroupBarrier();
return atomicLoad(&candidate_count);
}

fn candidates_before(at:Place,index:u32) -> vec4<u32> {
let four = pair_slots[index];
return vec4<u32>(precede(Quad(vec4(four[0].x,four[1].x,four[2].x,four[3].x),vec4(four[0].y,four[1].y,four[2].y,four[3].y)),at));
}

fn sort_first(count:u32,k:u32,thread:u32) {
let slot_bits = firstLeadingBit(max(count,32u) - 1u) + 1u;
let slot = thread & ((1u << slot_bits) - 1u);
let own = pair_slots[slot / 4u][slot % 4u];
var before = vec4(0u);
for (var index = 2u * (thread >> slot_bits); 4u * index < count; index += 2u * (THREADS >> slot_bits)) {
before += candidates_before(own,index) + candidates_before(own,index + 1u);
}
atomicAdd(&ranks[slot],sum4(before));
if thread < SHORT_K {
sorted[thread] = U64_ZERO;
}
workgroupBarrier();
let rank = atomicLoad(&ranks[slot]);
if (thread < count) & (rank < k) {
sorted[rank] = own;
}
workgroupBarrier();
}

fn score_of_rank(cuts:Cuts,first:Place,own:Place,noise:Noise,thread:u32) -> u32 {
let rank = thread % SHORT_K;
let is_front = thread < SHORT_K;
let token = token_at(own);
let bits = random_bits(noise,select(STREAM_BLOCK + token / BLOCK,STREAM_TOKEN + token,is_front));
let variate = exponential(bits);
if is_front {
atomicExchange(&ranks[rank],variate.x);
atomicExchange(&ranks[SHORT_K + rank],variate.y);
}
workgroupBarrier();
let distance = distance_of(scale_new(key_at(first),real_select(cuts.rate,cuts.share_rate,is_front)),key_at(own));
var is_kept = !less64(own,floor_within(first,real_select(cuts.late_gap,cuts.early_gap,is_front)));
var mass = U64_ZERO;
if is_front {
mass = select(U64_ZERO,weight(distance),is_kept);
}
else {
let of_token = U64(atomicLoad(&ranks[rank]),atomicLoad(&ranks[thread]));
atomicExchange(&ranks[rank],select(0u,score(distance,noise_from(token,bits,variate,of_token)),is_kept));
}
workgroupBarrier();
if cuts.share != NONE {
let sum = prefix_sum(mass,thread);
is_kept &= (rank == 0u) | less64(sum.before,mass_share(cuts.share,sum.total));
}
return select(0u,atomicLoad(&ranks[rank]),is_front & is_kept);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let maxima = load_span(row.maxima,row.tiles,0u,thread);
let record = load_sequence_record(task.sequence);
let late = is_late();
let noise = noise_of(view);
var kept = whole_row(view,thread);
kept.floor = floor_from_threads(own_maximum(row,kept,maxima,thread),task.k,thread);
kept.floor = min64(kept.floor,floor_of(key_at(kept.first)));
loop {
let count = collect(row,kept,thread);
sort_first(min(count,SHORTLIST),task.k,thread);
kept.floor = max64(kept.floor,sorted[task.k - 1u]);
if agreed(count <= SHORTLIST,thread) {
break;
}
}
kept.first = max64(sorted[0],kept.floor);
var own = sorted[thread % SHORT_K];
if has(view.flags,FLAG_DRAWS) {
zero_cells(thread);
let own_score = score_of_rank(task.cuts,kept.first,own,noise,thread);
own = select(U64_ZERO,own,own_score != 0u);
let best = max64_in_zeroed_cells(U64(~thread,own_score),0u);
kept.winner = sorted[~best.x % SHORT_K];
kept.temperature = task.temperature;
kept.rate = task.cuts.rate;
finish_row(plan.header,task,record,late,kept,kept.winner,thread);
}
if has(view.flags,FLAG_SAVES) {
if thread < task.k {
store_place(task.list,thread,own);
}
save_interval(view,in_list(kept,task.list,task.k),thread);
}
}

const SHORTLIST = 256u;

const SHORT_K = 128u;

const FLAG_DRAWS = 256u;

const BATCH_BLOCKS = OPEN_BLOCKS / 4u;

fn exponential(random:U64) -> U64 {
return neg_log2(uniform_of(random));
}

fn gumbel(variate:U64) -> u32 {
return neg_log2(max64(variate,LEAST_EXACT_VARIATE)).y >> GUMBEL_SHIFT;
}

fn noise_from(token:u32,block_bits:U64,of_block:U64,of_token:U64) -> u32 {
let holds_least = token % BLOCK == block_bits.x % BLOCK;
return gumbel(add64(shr64(of_block,countTrailingZeros(BLOCK)),select(of_token,U64_ZERO,holds_least)));
}

struct Plan {
header:Header,
words:array<u32>
}

var<workgroup> tokens:array<u32,MOST_DRAFTS>;

var<workgroup> parents:array<u32,MOST_DRAFTS>;

fn input_word(input:Input,node:u32,imported:u32,otherwise:u32) -> u32 {
var word = otherwise;
if input.place == INPUT_IN_PLAN {
word = plan.words[input.start + node];
}
else if input.place == INPUT_IN_SOURCE {
word = source[input.start + node];
}
else if input.place == INPUT_IN_IDS {
word = scratch[imported];
}
return word;
}

fn input_at(at:u32) -> Input {
return Input(plan.words[at + INPUT_PLACE],plan.words[at + INPUT_START]);
}

fn mend(address:u32,limit:u32) -> bool {
let is_bad_id = scratch[address] >= limit;
if is_bad_id {
scratch[address] = 0u;
}
return is_bad_id;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let at = id.y * VALIDATE_TASK_WORDS;
let task = ValidateTask(plan.words[at + VALIDATE_TASK_FLAGS],plan.words[at + VALIDATE_TASK_IDS],plan.words[at + VALIDATE_TASK_ROWS],input_at(at + VALIDATE_TASK_DRAFTS),input_at(at + VALIDATE_TASK_PARENTS));
let vocab = plan.header.vocab;
let ids = task.ids + thread * ROW_IDS_WORDS;
var is_invalid = false;
if has(task.flags,FLAG_TARGET_IN_IDS) & (thread == 0u) {
is_invalid = mend(ids + ROW_IDS_SCORED,vocab);
}
if has(task.flags,FLAG_ROW_IN_IDS) & (thread < task.rows) {
is_invalid |= mend(ids + ROW_IDS_ROW,plan.header.window.row_count);
}
if thread + 1u < task.rows {
let token = input_word(task.drafts,thread,ids + ROW_IDS_DRAFT,0u);
let parent = input_word(task.parents,thread,ids + ROW_IDS_PARENT,thread - 1u);
is_invalid |= (token != NONE) & (parent + 1u > thread);
tokens[thread] = token;
parents[thread] = select(NONE,parent,parent < thread);
scratch[ids + ROW_IDS_DRAFT] = select(0u,token,token < vocab);
scratch[ids + ROW_IDS_PARENT] = parents[thread];
}
workgroupBarrier();
var ancestors = U64_ZERO;
var is_padded = false;
let own = select(NONE,thread - 1u,thread < task.rows);
for (var node = own; node != NONE; node = parents[node]) {
ancestors |= shl64(U64_ONE,node);
is_padded |= tokens[node] == NONE;
}
is_invalid |= (own != NONE) & !is_padded & (tokens[own % MOST_DRAFTS] >= vocab);
let any_invalid = workgroup_max(u32(is_invalid),thread);
if thread < task.rows {
scratch[ids + ROW_IDS_IS_INVALID] = any_invalid;
scratch[ids + ROW_IDS_IS_PADDED] = u32(is_padded);
scratch[ids + ROW_IDS_ANCESTORS] = ancestors.x;
scratch[ids + ROW_IDS_ANCESTORS + 1u] = ancestors.y;
}
}

const INPUT_IN_PLAN = 1u;

const INPUT_IN_SOURCE = 2u;

const INPUT_IN_IDS = 3u;

const INPUT_PLACE = 0u;

const INPUT_START = 1u;

struct ValidateTask {
flags:u32,
ids:u32,
rows:u32,
drafts:Input,
parents:Input
}

const VALIDATE_TASK_FLAGS = 0u;

const VALIDATE_TASK_IDS = 1u;

const VALIDATE_TASK_ROWS = 2u;

const VALIDATE_TASK_DRAFTS = 3u;

const VALIDATE_TASK_PARENTS = 5u;

const VALIDATE_TASK_WORDS = 7u;

struct Plan {
header:Header,
tasks:array<GrammarTask>
}

const PART_BLOCKS = INDEX_PART_TOKENS / BLOCK;

var<workgroup> allowed:array<atomic<u32>,PART_BLOCKS>;

var<workgroup> finishing:array<atomic<u32>,PART_BLOCKS>;

var<workgroup> runs:array<u32,2u * THREADS>;

var<workgroup> listed:atomic<u32>;

fn list_run(bounds:vec2<u32>,is_alive:bool,with_plain:bool) {
let first = bounds.x & 65535u;
let count = select(bounds.x >> 16u,bounds.y & 65535u,with_plain) - first;
if is_alive & (count != 0u) {
let before = atomicAdd(&listed,(count << 16u) | 1u);
runs[before & 65535u] = (before & 4294901760u) | first;
}
}

fn spaced_row(automaton:u32,action:u32) -> u32 {
let count = cursor_word(CHECKPOINT_COUNT) + u32((action >> OPERATION_SHIFT) == OPERATION_COUNT);
return row_of_link(automaton,action & low_bits(OPERATION_SHIFT),count,cursor_word(CHECKPOINT_DEPTH));
}

fn entry_of(item:u32,run_count:u32) -> u32 {
var first = 0u;
for (var count = run_count; count > 1u; count -= count / 2u) {
first += select(0u,count / 2u,(runs[first + count / 2u] >> 16u) <= item);
}
return (runs[first] & 65535u) + item - (runs[first] >> 16u);
}

fn plane_words(plane:u32,thread:u32) -> vec2<u32> {
return vec2(state[plane + thread],state[plane + THREADS + thread]);
}

fn longer_than(part:u32,room:u32,thread:u32) -> vec2<u32> {
var longer = vec2(0u);
for (var bit = 0u; bit < select(0u,INDEX_LENGTH_BITS,(room >> INDEX_LENGTH_BITS) == 0u); bit++) {
let plane = plane_words(part + INDEX_LENGTH_PLANES + bit * PART_BLOCKS,thread);
longer = select(longer | plane,longer & plane,has(room,1u << bit));
}
return longer;
}

fn set_allowed(index:u32,is_allowed:bool) {
if index < INDEX_PART_TOKENS {
atomicAnd(&allowed[index / BLOCK],~(u32(!is_allowed) << (index % BLOCK)));
atomicOr(&allowed[index / BLOCK],u32(is_allowed) << (index % BLOCK));
}
}

fn walk_listed(task:AnswerTask,part:u32,first_token:u32,thread:u32) {
let totals = atomicLoad(&listed);
let entries = totals >> 16u;
let items = entries + select(0u,task.tag_token_count,cursor_word(CHECKPOINT_DEPTH) == 0u);
for (var item = thread; item < items; item += THREADS) {
var index:u32;
var text:Spelling;
if item < entries {
let at = part + INDEX_ENTRIES + 2u * entry_of(item,totals & 65535u);
let sizes = state[at] / INDEX_PART_TOKENS;
index = state[at] % INDEX_PART_TOKENS;
text = Spelling(sizes / INDEX_BLANKS,state[at + 1u],sizes % INDEX_BLANKS,task.text_offsets + first_token + index);
}
else {
let token = state[task.tag_tokens + item - entries];
index = token - first_token;
text = spelling_at(task,token,0u);
set_allowed(index,false);
}
let row = walked(task.automaton,walk_from_cursor(),text).row;
if (index < INDEX_PART_TOKENS) & (row != ROW_DEAD) {
atomicOr(&allowed[index / BLOCK],1u << (index % BLOCK));
if row == ROW_FINISHED {
atomicOr(&finishing[index / BLOCK],1u << (index % BLOCK));
}
}
}
}

fn store_block(task:GrammarTask,part:u32,own:u32) {
let block = part * PART_BLOCKS + own;
scratch[task.allowed + block] = atomicLoad(&allowed[own]);
scratch[task.finishing + block] = atomicLoad(&finishing[own]);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
const SPACE = 32u;
let task = plan.tasks[id.y];
let answer = task.answer;
let late = is_late();
let record = load_sequence_record(answer.sequence);
let part = answer.index + id.x * INDEX_PART_WORDS;
let openings = part + INDEX_OPENINGS + thread;
let own_bounds = vec2(state[openings],state[openings + 1u]);
let spaced_bounds = vec2(state[openings + 256u],state[openings + 257u]);
let plain = plane_words(part + INDEX_PLAIN_PLANE,thread);
if thread == 0u {
atomicExchange(&listed,0u);
if id.x == 0u {
store_verdicts(task.verdicts,Verdicts(task.allowed,task.finishing,answer.checkpoints));
scratch[task.lookback + LOOKBACK_VERDICTS] = task.verdicts;
}
}
let saved = select(NONE,task.verdicts + VERDICTS_WORDS,(id.x == 0u) & (answer.draw_row == 0u));
find_standing(answer,record,history_of(answer.sequence,record,answer.ids,answer.draw_row),saved,late,thread);
let first_token = id.x * INDEX_PART_TOKENS;
let row = cursor_word(CHECKPOINT_ROW);
let is_thinking = cursor_word(CHECKPOINT_IS_THINKING) != 0u;
let accepts = has(state[answer.automaton + row],ROW_ACCEPTS);
let room = state[answer.automaton + row + ROW_ROOM];
let own = action_of(answer.automaton,row,thread);
let spaced = action_of(answer.automaton,row,SPACE);
var words = vec2(ALL_BITS);
if !is_thinking {
list_run(spaced_bounds,action_of(answer.automaton,spaced_row(answer.automaton,spaced),thread) != ROW_DEAD,room == 0u);
list_run(own_bounds,own != ROW_DEAD,room == 0u);
words = vec2(0u);
if room != 0u {
words = plain & ~longer_than(part,room - min(room,cursor_word(CHECKPOINT_COUNT)),thread);
}
if accepts & (answer.has_tags != 0u) {
words |= plane_words(part + INDEX_SILENT_PLANE,thread);
}
}
atomicExchange(&allowed[thread],words.x);
atomicExchange(&allowed[THREADS + thread],words.y);
atomicExchange(&finishing[thread],0u);
atomicExchange(&finishing[THREADS + thread],0u);
workgroupBarrier();
if !is_thinking {
walk_listed(answer,part,first_token,thread);
}
workgroupBarrier();
let stops = record.program.stop_tokens;
if !late & (thread <= stops.count) {
let awaited = awaited_start();
if (thread == 0u) & (awaited != NONE) {
set_allowed(awaited - first_token,!is_listed(stops,awaited) | accepts);
}
for (var stop = thread; stop < stops.count; stop += THREADS) {
set_allowed(state[stops.start + stop] - first_token,accepts & !is_thinking);
}
}
workgroupBarrier();
store_block(task,id.x,thread);
if 2u * id.x + 1u < plan.header.tiles {
store_block(task,id.x,THREADS + thread);
}
}

const INDEX_PART_TOKENS = 16384u;

const INDEX_BLANKS = 64u;

const INDEX_SILENT_PLANE = 0u;

const INDEX_PLAIN_PLANE = 512u;

const INDEX_LENGTH_PLANES = 1024u;

const INDEX_LENGTH_BITS = 8u;

const INDEX_OPENINGS = 5120u;

const INDEX_ENTRIES = 5640u;

const INDEX_PART_WORDS = 38408u;

const ROW_ACCEPTS = 512u;

const ROW_ROOM = 1u;

const ROW_RUNS = 2u;

const ROW_ACTIONS = 18u;

const ROW_DEAD = 0u;

const ROW_FINISHED = 19u;

const LINK_START = 38u;

const LINK_BRANCH = 16777216u;

const BRANCH_BY_DEPTH = 2147483648u;

const OPERATION_SHIFT = 25u;

const OPERATION_COUNT = 1u;

const OPERATION_SPACE = 2u;

const OPERATION_CALL = 3u;

const OPERATION_RETURN = 4u;

const MOST_SPACES = 32u;

const TOKEN_DEPTH = 8u;

struct AnswerTask {
flags:u32,
sequence:u32,
ids:u32,
draw_row:u32,
has_tags:u32,
automaton:u32,
index:u32,
text_offsets:u32,
checkpoints:u32,
tag_tokens:u32,
tag_token_count:u32
}

struct GrammarTask {
answer:AnswerTask,
allowed:u32,
finishing:u32,
verdicts:u32,
lookback:u32
}

const CHECKPOINT_INDEX = 1u;

const CHECKPOINT_IS_THINKING = 2u;

const CHECKPOINT_HAS_TEXT = 3u;

const CHECKPOINT_ROW = 4u;

const CHECKPOINT_COUNT = 5u;

const CHECKPOINT_SPACES = 6u;

const CHECKPOINT_DEPTH = 7u;

const CHECKPOINT_WORDS = 8u;

struct Verdicts {
allowed:u32,
finishing:u32,
checkpoints:u32
}

fn store_verdicts(at:u32,value:Verdicts) {
scratch[at + 0u] = value.allowed;
scratch[at + 1u] = value.finishing;
scratch[at + 2u] = value.checkpoints;
}

var<workgroup> reading:array<atomic<u32>,2>;

const LEG = 2048u;

const FOUR_SPACES = 538976288u;

fn awaited_start() -> u32 {
return atomicLoad(&reading[0]);
}

fn spelling_at(task:AnswerTask,token:u32,depth:u32) -> Spelling {
let offset = task.text_offsets + token;
let text = vec2(state[offset],state[offset + 1u]);
let bounds = text & vec2(~TEXT_IS_SPECIAL);
var spelling = Spelling(bounds.y - bounds.x,bytes_from(bounds.x),0u,offset);
if (spelling.head == FOUR_SPACES) | (spelling.head == FOUR_SPACES - 32u + 10u) {
spelling.blanks = 4u;
while ((spelling.blanks < spelling.length) & (bytes_from(bounds.x + spelling.blanks) == FOUR_SPACES)) {
spelling.blanks += 4u;
}
spelling.blanks = min(spelling.blanks,spelling.length);
}
if has(text.x,TEXT_IS_SPECIAL) {
let is_named = is_listed(List(task.tag_tokens,task.tag_token_count),token);
spelling.length = select(0u,spelling.length,is_named & (depth == 0u));
}
return spelling;
}

struct Markers {
whole:u32,
length:u32,
next:u32
}

fn markers_at(markers:Runs,history:History,index:u32,is_thinking:bool) -> Markers {
var found = Markers(NONE,0u,NONE);
let rest = end_of(history) - index;
for (var marker = 0u; marker < select(min(markers.count,1u),markers.count,is_thinking); marker++) {
let tokens = run_tokens(markers,marker);
var matches = true;
for (var done = 0u; matches & (done < min(tokens.count,rest)); done++) {
matches = history_token(history,index + done) == state[tokens.start + done];
}
if matches & (tokens.count > rest) {
found.next = state[tokens.start + rest];
}
else if matches & (found.whole == NONE) {
found = Markers(marker,tokens.count,found.next);
}
}
return found;
}

fn read_leg(task:AnswerTask,markers:Runs,history:History,settles:bool) {
let end = end_of(history);
var index = cursor_word(CHECKPOINT_INDEX);
var is_thinking = cursor_word(CHECKPOINT_IS_THINKING) != 0u;
var has_text = cursor_word(CHECKPOINT_HAS_TEXT) != 0u;
var awaited = awaited_start();
var goes_on = true;
for (var spent = 0u; goes_on & (spent < LEG); spent += 8u) {
var found = Markers(NONE,0u,NONE);
if has(task.flags,FLAG_THINKS) {
found = markers_at(markers,history,index,is_thinking);
awaited = select(awaited,found.next,!settles & !is_thinking & !has_text & (awaited == NONE));
}
goes_on = (index < end) & !(settles & (found.next != NONE));
if goes_on {
is_thinking = select(found.whole == START,is_thinking,found.whole == NONE);
if !is_thinking & (found.whole > END) {
let start = walk_from_cursor();
let text = spelling_at(task,history_token(history,index),start.kept);
move_cursor(walked(task.automaton,start,text));
has_text |= text.length != 0u;
spent += text.length;
}
index += select(1u,found.length,found.whole <= END);
}
}
atomicExchange(&cursor[CHECKPOINT_INDEX],index);
atomicExchange(&cursor[CHECKPOINT_IS_THINKING],u32(is_thinking));
atomicExchange(&cursor[CHECKPOINT_HAS_TEXT],u32(has_text));
atomicExchange(&reading[0],awaited);
atomicExchange(&reading[1],u32(goes_on));
}

fn load_checkpoint(task:AnswerTask,record:SequenceRecord,late:bool,thread:u32) {
let starts = task.checkpoints + LANES * STACKED_CHECKPOINT_WORDS;
let seen = vec4(state[starts.x],state[starts.y],state[starts.z],state[starts.w]);
let latest = max4(select(vec4(0u),seen,seen <= vec4(record.parsed)));
var is_thinking = false;
if has(task.flags,FLAG_THINKS) {
if agreed(latest == 0u,thread) {
var fresh = record;
fresh.thought = Thought();
is_thinking = is_open(find_thought(fresh,History(task.sequence,record.progress.prompt,0u,U64_ZERO),thread));
}
}
if thread < STACKED_CHECKPOINT_WORDS {
var word = select(select(0u,record.progress.prompt,thread == CHECKPOINT_INDEX),u32(is_thinking),thread == CHECKPOINT_IS_THINKING);
if late {
word = u32(thread == CHECKPOINT_IS_THINKING);
}
else if latest != 0u {
word = state[task.checkpoints + latest / CHECKPOINT_TOKENS % CHECKPOINTS * STACKED_CHECKPOINT_WORDS + thread];
}
else if thread == CHECKPOINT_ROW {
word = row_of_link(task.automaton,state[task.automaton + LINK_START],0u,0u);
}
atomicExchange(&cursor[thread],word);
}
if thread == 0u {
atomicExchange(&reading[0],NONE);
}
}

fn find_standing(task:AnswerTask,record:SequenceRecord,history:History,saved:u32,late:bool,thread:u32) {
load_checkpoint(task,record,late,thread);
var settles = saved != NONE;
var goes_on = true;
for (var reader = 0u; goes_on; reader = (reader + 8u) % THREADS) {
workgroupBarrier();
if (thread == reader) & !late {
read_leg(task,record.program.markers,history,settles);
}
workgroupBarrier();
goes_on = agreed(!late & (atomicLoad(&reading[1]) != 0u),thread);
if settles & !goes_on {
if thread < STACKED_CHECKPOINT_WORDS {
scratch[saved + thread] = select(cursor_word(thread),history.length,thread == CHECKPOINT_SEEN);
}
settles = false;
goes_on = has(task.flags,FLAG_THINKS);
}
}
}

var<workgroup> cursor:array<atomic<u32>,STACKED_CHECKPOINT_WORDS>;

fn cursor_word(word:u32) -> u32 {
return atomicLoad(&cursor[word]);
}

struct Stack {
near:vec4<u32>,
far:vec4<u32>
}

fn pushed(stack:Stack,word:u32) -> Stack {
return Stack(vec4(word,stack.near.xyz),vec4(stack.near.w,stack.far.xyz));
}

fn popped(stack:Stack) -> Stack {
return Stack(vec4(stack.near.yzw,stack.far.x),stack.far.yzww);
}

struct Walk {
row:u32,
count:u32,
spaces:u32,
kept:u32,
added:u32,
calls:Stack,
counts:Stack
}

fn walk_from_cursor() -> Walk {
return Walk(cursor_word(CHECKPOINT_ROW),cursor_word(CHECKPOINT_COUNT),cursor_word(CHECKPOINT_SPACES),cursor_word(CHECKPOINT_DEPTH),0u,Stack(),Stack());
}

fn action_of(automaton:u32,row:u32,byte:u32) -> u32 {
let runs = state[automaton + row + ROW_RUNS + byte / 16u];
return state[automaton + row + ROW_ACTIONS + (runs >> 16u) + countOneBits(runs << (31u - byte % 16u))];
}

fn row_of_link(automaton:u32,first:u32,count:u32,depth:u32) -> u32 {
var link = first;
while (has(link,LINK_BRANCH)) {
let at = automaton + link - LINK_BRANCH;
let threshold = state[at];
link = select(state[at + 1u],state[at + 2u],select(count,depth | BRANCH_BY_DEPTH,has(threshold,BRANCH_BY_DEPTH)) >= threshold);
}
return link;
}

fn stepped(automaton:u32,before:Walk,byte:u32) -> Walk {
var walk = before;
let action = action_of(automaton,walk.row,byte);
let operation = action >> OPERATION_SHIFT;
var link = action & low_bits(OPERATION_SHIFT);
walk.spaces = select(0u,walk.spaces + 1u,operation == OPERATION_SPACE);
walk.count += u32(operation == OPERATION_COUNT);
if (operation >= OPERATION_CALL) | has(link,LINK_BRANCH) {
if operation == OPERATION_CALL {
walk.calls = pushed(walk.calls,link);
walk.counts = pushed(walk.counts,walk.count);
walk.added++;
walk.count = 0u;
link = select(state[automaton + link],ROW_DEAD,walk.added > TOKEN_DEPTH);
}
else if operation == OPERATION_RETURN {
var frame = vec2(walk.calls.near.x,walk.counts.near.x);
if walk.added > 0u {
walk.calls = popped(walk.calls);
walk.counts = popped(walk.counts);
walk.added--;
}
else {
walk.kept--;
frame = vec2(cursor_word(CHECKPOINT_WORDS + 2u * walk.kept),cursor_word(CHECKPOINT_WORDS + 2u * walk.kept + 1u));
}
link = state[automaton + frame.x + link];
walk.count = frame.y;
}
link = row_of_link(automaton,link,walk.count,walk.kept + walk.added);
}
walk.row = select(link,ROW_DEAD,walk.spaces > MOST_SPACES);
return walk;
}

fn bytes_from(at:u32) -> u32 {
let shift = at % 4u * 8u;
return (state[at / 4u] >> shift) | ((state[at / 4u + 1u] << 1u) << (31u - shift));
}

struct Spelling {
length:u32,
head:u32,
blanks:u32,
offset:u32
}

fn walked(automaton:u32,start:Walk,text:Spelling) -> Walk {
var walk = start;
var bytes = text.head;
var loaded = 4u;
for (var done = 0u; (done < text.length) & (walk.row != ROW_DEAD); done++) {
if done >= loaded {
bytes = bytes_from((state[text.offset] & ~TEXT_IS_SPECIAL) + done);
loaded = done + 4u;
}
walk = stepped(automaton,walk,bytes & 255u);
bytes >>= 8u;
if (walk.spaces != 0u) & (done + 2u < text.blanks) {
walk.spaces += text.blanks - 1u - done;
walk.row = select(walk.row,ROW_DEAD,walk.spaces > MOST_SPACES);
done = text.blanks - 1u;
loaded = 0u;
}
}
return walk;
}

fn move_cursor(walk:Walk) {
var calls = walk.calls;
var counts = walk.counts;
for (var left = select(walk.added,0u,walk.row == ROW_DEAD); left > 0u; left--) {
atomicExchange(&cursor[CHECKPOINT_WORDS + 2u * (walk.kept + left - 1u)],calls.near.x);
atomicExchange(&cursor[CHECKPOINT_WORDS + 2u * (walk.kept + left - 1u) + 1u],counts.near.x);
calls = popped(calls);
counts = popped(counts);
}
atomicExchange(&cursor[CHECKPOINT_ROW],walk.row);
atomicExchange(&cursor[CHECKPOINT_COUNT],walk.count);
atomicExchange(&cursor[CHECKPOINT_SPACES],walk.spaces);
atomicExchange(&cursor[CHECKPOINT_DEPTH],walk.kept + walk.added);
}

struct Plan {
header:Header,
tasks:array<ForcedTask>
}

var<workgroup> forced:array<atomic<u32>,FORCED_BYTES>;

const ID_BITS = 32u - ID_SHIFT;

const TEAM = 32u;

fn find_forced_text(automaton:u32) -> u32 {
var length = 0u;
var facts = state[automaton + cursor_word(CHECKPOINT_ROW)];
let is_bound = (cursor_word(CHECKPOINT_IS_THINKING) == 0u) & (awaited_start() == NONE);
for (; is_bound & has(facts,ROW_FORCES) & (length < FORCED_BYTES); length++) {
atomicExchange(&forced[length],facts & 255u);
let walk = stepped(automaton,walk_from_cursor(),facts & 255u);
move_cursor(walk);
facts = state[automaton + walk.row];
}
return length;
}

fn longest_start(task:AnswerTask,opening:u32,start:u32,end:u32,thread:u32) -> u32 {
var best = 0u;
for (var number = thread / TEAM; number * INDEX_PART_TOKENS < plan.header.vocab; number += THREADS / TEAM) {
let part = task.index + number * INDEX_PART_WORDS;
let entries = vec2(state[part + INDEX_OPENINGS + opening],state[part + INDEX_OPENINGS + opening + 1u]) & vec2(65535u);
for (var entry = entries.x + thread % TEAM; entry < entries.y; entry += TEAM) {
let at = part + INDEX_ENTRIES + 2u * entry;
let token = number * INDEX_PART_TOKENS + state[at] % INDEX_PART_TOKENS;
let length = state[at] / INDEX_PART_TOKENS / INDEX_BLANKS;
var bytes = state[at + 1u];
var matches = length <= end - start;
for (var done = 0u; matches & (done < length); done++) {
if (done % 4u == 0u) & (done != 0u) {
bytes = bytes_from(state[task.text_offsets + token] + done);
}
matches = (bytes & 255u) == atomicLoad(&forced[start + done]);
bytes >>= 8u;
}
best = max(best,select(0u,(length << ID_BITS) | token,matches));
}
}
return best;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
const SPACE = 32u;
let task = plan.tasks[id.y];
let answer = task.answer;
let record = load_sequence_record(answer.sequence);
if agreed(is_late() | (record.progress.status != STATUS_RUNNING),thread) {
return;
}
find_standing(answer,record,history_of(answer.sequence,record,0u,0u),NONE,false,thread);
var own_length = 0u;
if thread == 0u {
own_length = find_forced_text(answer.automaton);
}
var end = agreed_word(own_length,thread);
var start = 0u;
var draft = NONE;
for (var drafted = 0u; (drafted < task.count) & (start < end); drafted++) {
let first = atomicLoad(&forced[start]);
var own = longest_start(answer,first,start,end,thread);
if (first == SPACE) & (start + 1u < end) {
own = max(own,longest_start(answer,256u + atomicLoad(&forced[start + 1u]),start,end,thread));
}
let best = agreed_word(workgroup_max(own,thread),thread);
draft = select(draft,best & low_bits(ID_BITS),(thread == drafted) & (best != 0u));
start += best >> ID_BITS;
end = select(end,start,best == 0u);
}
if (start != 0u) & (thread < task.count) {
destination[task.start + thread] = draft;
}
}

const FORCED_BYTES = 128u;

const ROW_FORCES = 256u;

struct ForcedTask {
answer:AnswerTask,
start:u32,
count:u32
}

struct Plan {
header:Header,
tasks:array<NgramTask>
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let late = is_late();
let progress = load_progress(task.sequence);
var own = 0u;
for (var page = thread; page < task.pages; page += THREADS) {
own = max(own,scratch[task.bests + page]);
}
let best = workgroup_max(own,thread);
let index = (best & low_bits(MATCH_INDEX_BITS)) + thread;
var token = NONE;
if (best != 0u) & (progress.status == STATUS_RUNNING) & (thread < task.count) & (index < progress.length) {
token = stored_token(task.sequence,index);
}
let end = ~workgroup_max(select(0u,~thread,token >= plan.header.vocab),thread);
if !late & (thread < task.count) {
destination[task.start + thread] = select(NONE,token,thread < end);
}
}

struct NgramTask {
sequence:u32,
bests:u32,
pages:u32,
least:u32,
greatest:u32,
start:u32,
count:u32
}

const MATCH_INDEX_BITS = 20u;

var<workgroup> page_tokens:array<u32,LONGEST_NGRAM + PAGE>;

var<workgroup> last_tokens:array<u32,LONGEST_NGRAM>;

fn token_near(sequence:u32,length:u32,index:u32) -> u32 {
return stored_token(sequence,min(index,max(length,1u) - 1u));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
if id.x >= task.pages {
return;
}
var late = false;
if thread == 0u {
late = is_late();
}
let length = state[task.sequence + PROGRESS_LENGTH];
let index = id.x * PAGE + thread;
let own = token_near(task.sequence,length,index);
let earlier = token_near(task.sequence,length,index - LONGEST_NGRAM);
let last = token_near(task.sequence,length,length - 1u - thread);
page_tokens[LONGEST_NGRAM + thread] = own;
if thread < LONGEST_NGRAM {
page_tokens[thread] = earlier;
last_tokens[thread] = last;
}
zero_cells(thread);
workgroupBarrier();
var matched = 0u;
for (var back = 0u; back < task.greatest; back++) {
matched += u32((matched == back) & (page_tokens[LONGEST_NGRAM - 1u + thread - back] == last_tokens[back]));
}
matched = min(matched,index);
let is_match = (matched >= task.least) & (index < length);
let best = max_in_zeroed_cells(select(0u,(matched << MATCH_INDEX_BITS) | index,is_match));
if thread == 0u {
scratch[task.bests + id.x] = best;
note_run(late);
}
}

const LONGEST_NGRAM = 32u;

struct Plan {
header:Header,
tasks:array<FollowTask>
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let target_prompt = source[task.followed + PROGRESS_PROMPT];
let position = source[task.followed + PROGRESS_LENGTH] - target_prompt;
let own = load_sequence_record(task.sequence);
let prompt = own.progress.prompt;
let late = is_late() | is_after(source[STATE_LATEST_SERIAL],task.followed_serial);
let fits = !late & (prompt + position <= own.progress.capacity);
var first_change = position;
let start = select(0u,own.following.position,own.following.stamp == task.stamp);
for (var index = start + thread; fits & (index < position); index += THREADS) {
let page = source[task.followed + SEQUENCE_RECORD_WORDS + (target_prompt + index) / PAGE];
let theirs = page + (target_prompt + index) % PAGE;
let ours = page_address(task.sequence,prompt + index);
first_change = select(first_change,min(first_change,index),pages[ours] != destination[theirs]);
pages[ours] = destination[theirs];
pages[ours + PAGE] = destination[theirs + PAGE];
}
let intact = prompt + ~workgroup_max(~first_change,thread);
storageBarrier();
if !late & (thread == 0u) {
note_run(late);
state[task.sequence + PROGRESS_STATUS] = select(STATUS_HISTORY_FULL,source[task.followed + PROGRESS_STATUS],fits);
if fits {
state[task.sequence + PROGRESS_LENGTH] = prompt + position;
state[task.sequence + PROGRESS_MU] = source[task.followed + PROGRESS_MU];
state[task.sequence + SEQUENCE_RECORD_COUNTED + COUNTED_INTACT] = min(own.counted.intact,intact);
state[task.sequence + SEQUENCE_RECORD_THOUGHT + THOUGHT_SEARCHED] = min(own.thought.searched,intact);
state[task.sequence + SEQUENCE_RECORD_PARSED] = min(own.parsed,intact);
store_following(task.sequence + SEQUENCE_RECORD_FOLLOWING,Following(task.stamp,position));
}
}
}

struct FollowTask {
sequence:u32,
followed:u32,
followed_serial:u32,
stamp:u32
}

fn store_following(at:u32,value:Following) {
state[at + 0u] = value.stamp;
state[at + 1u] = value.position;
}

alias Scored = vec3<u32>;

var<workgroup> contenders:array<Scored,THREADS>;

var<workgroup> contender_count:atomic<u32>;

var<workgroup> ranked:array<Scored,THREADS>;

fn is_worse(a:Scored,b:Scored) -> bool {
return (a.z < b.z) | ((a.z == b.z) & less64(a.xy,b.xy));
}

fn better(a:Scored,b:Scored) -> Scored {
return select(a,b,is_worse(a,b));
}

fn collect(row:Row,kept:Interval,noise:Noise,bar:Scored,thread:u32) -> Scored {
let scale = scale_of(kept);
let threshold = threshold_new(key_at(kept.floor));
var best_left:Scored;
var ceiling = vec2(NONE,0u);
var sweep = sweep_new(row,kept);
loop {
sweep = next_batch(sweep,row,kept.floor,thread);
for (var index = thread; index < sweep.groups; index += THREADS) {
let group = batch_group(sweep,row,index);
for (var hits = group_hits(group,threshold); hits != 0u; hits &= hits - 1u) {
let at = group_place(group,firstTrailingBit(hits));
let block = token_at(at) / BLOCK;
if block != ceiling.x {
ceiling = vec2(block,noise_ceiling(random_bits(noise,STREAM_BLOCK + block).y));
}
let distance = distance_of(scale,key_at(at));
if is_inside(at,kept) & (score(distance,ceiling.y) >= max(bar.z,best_left.z)) {
let contender = Scored(at,score(distance,token_noise(noise,token_at(at))));
if !is_worse(contender,bar) {
let slot = atomicAdd(&contender_count,1u);
if slot < THREADS {
contenders[slot] = contender;
}
else {
best_left = better(best_left,contender);
}
}
}
}
}
if is_swept(sweep,thread) {
break;
}
}
return best_left;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id:vec3<u32>,@builtin(local_invocation_index) thread:u32) {
let task = plan.tasks[id.y];
let view = task.view;
let row = row_new(plan.header,view);
if !is_served(plan.header,view,row,thread) {
return;
}
let kept = load_interval(view.interval);
var bar:Scored;
loop {
contenders[thread] = Scored();
ranked[thread] = Scored();
if thread == 0u {
atomicExchange(&contender_count,0u);
}
let best_left = collect(row,kept,noise_of(view),bar,thread);
let own = better(contenders[thread],best_left);
let count = atomicLoad(&contender_count);
contenders[thread] = own;
workgroupBarrier();
var rank = 0u;
for (var other = 0u; other < min(count,THREADS); other++) {
rank += u32(is_worse(own,contenders[other]));
}
if thread < count {
ranked[rank] = own;
}
workgroupBarrier();
bar = ranked[task.top - 1u];
if agreed(count <= THREADS,thread) {
break;
}
}
if thread < task.top {
let at = ranked[thread].xy;
scratch[task.list + thread] = select(NONE,token_at(at),key_at(at) != KEY_MASKED);
}
}
