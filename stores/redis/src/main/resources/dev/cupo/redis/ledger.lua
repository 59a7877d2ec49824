#!lua
-- The ledgers of dev.cupo.ledger, under the same names, for a batch of entries. Batch.java packs the arguments.
--
--   KEYS[i]    the ledger of entry i
--   ARGV[1]    what time the caller expects it to be here
--   ARGV[2]    for each entry: its action, the index of its terms, and a receipt or the id for a new lease
--   ARGV[3..]  the terms
--
-- The reply is three numbers for each entry. The first line makes Redis turn the script down whole, before it starts,
-- on a replica or when memory is full.

local call, pack, unpack, format = redis.call, struct.pack, struct.unpack, string.format
local min, max, floor, ceil = math.min, math.max, math.floor, math.ceil

local function clock() local time = call('TIME') return time[1] * 1000 + floor(time[2] / 1000) end

-- The boundaries in the terms are those within a second of the expected time. If that is off, the caller tries again.
local now = clock()
if math.abs(now - ARGV[1]) > 1000 then return now end

local NEVER, MAX_USAGE, GENERATIONS, EXACT_HOLDS = 2 ^ 43 - 1, 2e15, 1024, 1024
local SLIDING, FIXED, ANCHORED, SMOOTH, CONCURRENT = 0, 1, 2, 3, 4
local ENFORCED, RESERVE = 0, 2
local IF_ADMITTED, ALWAYS = 0, 1
local JOIN, STEP, REFUSED_STEP, READ, REFUND, RELEASE, RENEW, RESET, PARDON = 0, 1, 2, 3, 4, 5, 6, 7, 8

local FORMAT, SUMMARY, SUMMARY_SIZE = 1, '<dddddddI4I4I4HB', 71
local GRACE = 10000 -- A key outlives its use by this much, so that few steps have to move its expiry.

-- Holds ---------------------------------------------------------------------------------------------------------------
-- A string of slots, then the summary. The holds are numbered from l.oldest to l.newest. The summary describes the
-- oldest, and slot n has the return time of hold n and the running total of the units before it. So a step reads the
-- summary, finds any hold by bisection, and appends in one write. Slots past l.saved are still in l.tail.

local HoldLog = {}
local SLOT, WRAP = 16, 2 ^ 52 -- Running totals wrap, to stay exact.

local function slots(l, after, through)
  local saved = l.saved
  local stored = after < min(through, saved) and call('GETRANGE', l.key, after * SLOT, min(through, saved) * SLOT - 1)
  return (stored or '') .. l.tail:sub(max(after - saved, 0) * SLOT + 1, max(through - saved, 0) * SLOT)
end

-- When hold n returns, and the units in it and all later ones.
local function hold(l, n)
  if n == l.oldest then return l.firstAt, l.amount end
  local returnsAt, before = unpack('<dd', slots(l, n - 1, n))
  return returnsAt, (l.total - before) % WRAP
end

-- The first hold after the oldest that returns after the time, or from which on at most so many units are held.
local function search(l, time, units)
  local low, high, highAt, highHeld, stride = l.oldest, l.newest + 1, NEVER, 0, 1
  while high - low > 1 do
    local n = min(low + stride, floor((low + high) / 2))
    local returnsAt, held = hold(l, n)
    if returnsAt > time or held <= units then
      high, highAt, highHeld = n, returnsAt, held
    else
      low, stride = n, stride * 4
    end
  end
  return high, highAt, highHeld
end

function HoldLog.clear(l)
  l.amount, l.oldest = 0, l.newest
end

function HoldLog.dropReturned(l)
  if l.lastAt <= l.seenAt then
    HoldLog.clear(l)
  elseif l.firstAt <= l.seenAt and l.oldest < l.newest then
    l.oldest, l.firstAt, l.amount = search(l, l.seenAt, -1)
    l.changed = true
  end
end

function HoldLog.used(l)
  return l.amount
end

function HoldLog.returnTime(l, t)
  local exact = l.seenAt + t.period
  if t.kind == SLIDING then
    if l.newest - l.oldest + 1 < EXACT_HOLDS or exact <= l.lastAt then return exact end
    return exact + -exact % floor(t.period / 1000)
  elseif l.amount > 0 then
    return l.lastAt
  elseif t.kind == FIXED then
    if l.seenAt < t.boundary1 then return t.boundary1 end
    if l.seenAt < t.boundary2 then return t.boundary2 end
    if l.seenAt < t.boundary3 then return t.boundary3 end
    return exact - (l.seenAt - t.boundary3) % t.period -- This clock has stepped back by whole windows.
  end
  return t.kind == ANCHORED and exact or NEVER
end

function HoldLog.take(l, t, units)
  local returnsAt = HoldLog.returnTime(l, t)
  if l.amount == 0 then
    l.oldest, l.firstAt, l.lastAt = l.newest, returnsAt, returnsAt
  elseif returnsAt > l.lastAt then
    l.tail, l.newest, l.lastAt = l.tail .. pack('<dd', returnsAt, l.total), l.newest + 1, returnsAt
  end
  l.amount, l.total = l.amount + units, (l.total + units) % WRAP
  return l.lastAt
end

-- Lowers the running totals after hold n, and removes that hold if it is now empty.
local function shrink(l, n, freed, empty)
  local kept, later = empty and n - 1 or n, slots(l, n, l.newest)
  local tail = { l.tail:sub(1, max(kept - l.saved, 0) * SLOT) }
  for offset = 1, #later, SLOT do
    local returnsAt, before = unpack('<dd', later, offset)
    tail[#tail + 1] = pack('<dd', returnsAt, (before - freed) % WRAP)
  end
  l.tail, l.saved, l.newest = table.concat(tail), min(l.saved, kept), kept + #later / SLOT
  l.total, l.lastAt = (l.total - freed) % WRAP, hold(l, l.newest)
end

function HoldLog.giveBack(l, t, mark)
  if l.amount == 0 then return end
  local following, followingAt, heldAfter = l.newest + 1, NEVER, 0
  if mark < l.lastAt then following, followingAt, heldAfter = search(l, mark, -1) end
  local returnsAt, held = hold(l, following - 1)
  if returnsAt ~= mark then return end
  local freed = min(t.cost, held - heldAfter)
  local empty = freed == held - heldAfter
  l.amount = l.amount - freed
  if following - 1 > l.oldest then
    shrink(l, following - 1, freed, empty)
  elseif empty and l.amount > 0 then
    l.oldest, l.firstAt = following, followingAt
  end
end

function HoldLog.whenUsageIs(l, _, units)
  if l.amount <= units then return l.seenAt end
  if l.amount == units + 1 then return l.firstAt end
  return (hold(l, search(l, NEVER, units) - 1))
end

-- A token bucket: l.amount is the debt at l.firstAt, and it is paid at l.lastAt ---------------------------------------

local Bucket = {}

local function owed(l, t)
  return l.seenAt >= l.lastAt and 0 or max(0, l.amount - (l.seenAt - l.firstAt) * t.quota)
end

local function whenPaid(l, t, debt)
  return min(l.seenAt + ceil(debt / max(1, t.quota)), NEVER - 1)
end

local function owe(l, t, debt)
  l.amount, l.firstAt, l.lastAt = debt, l.seenAt, whenPaid(l, t, debt)
  return l.lastAt
end

Bucket.clear = HoldLog.clear
function Bucket.dropReturned() end
function Bucket.used(l, t) return ceil(owed(l, t) / t.period) end
function Bucket.returnTime(l, t) return whenPaid(l, t, t.period) end
function Bucket.take(l, t, units) return owe(l, t, owed(l, t) + units * t.period) end

function Bucket.giveBack(l, t, mark)
  if l.seenAt < mark then owe(l, t, max(0, owed(l, t) - min(t.cost * t.period, (mark - l.seenAt) * t.quota))) end
end

function Bucket.whenUsageIs(l, t, units)
  local excess = owed(l, t) - units * t.period
  return excess <= 0 and l.seenAt or min(l.lastAt, whenPaid(l, t, excess))
end

-- Leases: a hash of the summary and each lease by its id. None ends before l.firstAt, or after l.lastAt ---------------

local Leases = { used = HoldLog.used }

function Leases.returnTime(l, t) return l.seenAt + t.lease end
function Leases.whenUsageIs(l, t, units) return l.amount <= units and l.seenAt or l.seenAt + t.lease end

local function lease(l, t, id, units)
  local endsAt = l.seenAt + t.lease
  call('HSET', l.key, id, pack('<dd', endsAt, units))
  l.firstAt, l.lastAt = min(l.firstAt, endsAt), max(l.lastAt, endsAt)
end

local function unitsOf(l, id)
  local found = call('HGET', l.key, id)
  return found and select(2, unpack('<dd', found))
end

function Leases.clear(l)
  call('DEL', l.key)
  l.amount, l.keptUntil = 0, 0
end

function Leases.dropReturned(l)
  if l.amount == 0 or l.seenAt < l.firstAt then return end
  local fields = call('HGETALL', l.key)
  l.firstAt, l.changed = NEVER, true
  for i = 1, #fields, 2 do
    if fields[i] ~= 'summary' then
      local endsAt, units = unpack('<dd', fields[i + 1])
      if endsAt <= l.seenAt then
        call('HDEL', l.key, fields[i])
        l.amount = l.amount - units
      else
        l.firstAt = min(l.firstAt, endsAt)
      end
    end
  end
end

function Leases.take(l, t, units, id)
  if l.amount == 0 then l.firstAt = NEVER end
  l.amount = l.amount + units
  lease(l, t, id, units)
  return id
end

function Leases.renew(l, t, id)
  local units = unitsOf(l, id)
  if units then lease(l, t, id, units) end
end

function Leases.giveBack(l, _, id)
  l.amount = l.amount - (unitsOf(l, id) or 0)
  call('HDEL', l.key, id)
end

-- Any ledger ----------------------------------------------------------------------------------------------------------

local EMPTY = pack(SUMMARY, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, FORMAT)

local function refuse(version)
  error({ err = format('FORMAT A ledger has format %d, and this version of Cupo reads %d', version, FORMAT) })
end

local function open(key, kind)
  local summary
  if kind == CONCURRENT then summary = call('HGET', key, 'summary') else summary = call('GETRANGE', key, '-71', '-1') end
  if not summary or summary == '' then summary = EMPTY end
  if #summary < SUMMARY_SIZE then refuse(summary:byte(-1)) end
  local seenAt, bannedUntil, keptUntil, amount, firstAt, lastAt, total, oldest, newest, size, generation, version =
    unpack(SUMMARY, summary)
  if version ~= FORMAT then refuse(version) end
  return {
    key = key, kind = kind == SMOOTH and Bucket or kind == CONCURRENT and Leases or HoldLog, changed = false,
    seenAt = seenAt, bannedUntil = bannedUntil, keptUntil = keptUntil, generation = generation,
    amount = amount, firstAt = firstAt, lastAt = lastAt,
    total = total, oldest = oldest, newest = newest, size = size, saved = newest, tail = '',
  }
end

local function summarise(l, oldest, newest, size)
  return pack(SUMMARY, l.seenAt, l.bannedUntil, l.keptUntil, l.amount, l.firstAt, l.lastAt, l.total,
    oldest, newest, size, l.generation, FORMAT)
end

local function save(l)
  local unused = l.lastAt == NEVER and l.amount == 0 and l.generation == 0 -- A capacity that voids no receipt.
  local expiresAt = max(l.seenAt, l.bannedUntil, unused and 0 or l.lastAt)
  local moved = expiresAt >= l.keptUntil or expiresAt + GRACE < l.keptUntil
  if moved then l.keptUntil = expiresAt + GRACE end

  local live = l.newest - l.oldest
  if l.kind == Leases then
    call('HSET', l.key, 'summary', summarise(l, 0, 0, 0))
  elseif live == 0 then
    call('SET', l.key, summarise(l, 0, 0, 0), 'KEEPTTL')
  elseif 2 * live <= l.size then -- Half of the slots are spent, so copying the rest costs each of those one.
    call('SET', l.key, slots(l, l.oldest, l.newest) .. summarise(l, 0, live, live), 'KEEPTTL')
  else
    local size, offset = max(l.size, l.newest), format('%d', l.saved * SLOT) -- Redis formats a number slowly.
    local padding = size > l.newest and string.rep('\0', (size - l.newest) * SLOT) or ''
    call('SETRANGE', l.key, offset, l.tail .. padding .. summarise(l, l.oldest, l.newest, size))
  end

  if moved and expiresAt == NEVER then
    call('PERSIST', l.key)
  elseif moved then
    call('PEXPIRE', l.key, l.keptUntil - now)
  end
end

local function advance(l)
  if now > l.seenAt then
    l.seenAt = now
    l.kind.dropReturned(l)
  end
end

local function inspect(entry)
  local l, t = entry.ledger, entry.terms
  advance(l)
  entry.used = l.kind.used(l, t)
  local room = t.depth - entry.used
  entry.room = l.seenAt < l.bannedUntil and min(room, 0) or room
  entry.fits = entry.room >= t.cost
end

-- Returns the entry's room, wait and receipt.
local function post(entry, due)
  local l, t = entry.ledger, entry.terms
  if t.ban > 0 and not entry.fits and l.seenAt >= l.bannedUntil then
    l.bannedUntil, l.changed = l.seenAt + t.ban, true
  end
  local receipt = 0
  if due then
    receipt = l.kind.take(l, t, min(t.cost, MAX_USAGE - entry.used), entry.token) * GENERATIONS + l.generation
    l.changed = true
  end
  local awaited = max(0, due and entry.room - t.cost or entry.room) + 1
  if not due or t.charging == ALWAYS then awaited = max(t.cost, awaited) end
  local readyAt = NEVER
  if awaited <= t.depth then
    readyAt = l.kind.whenUsageIs(l, t, t.depth - awaited)
  elseif entry.fits then
    readyAt = l.kind.returnTime(l, t)
  end
  readyAt = max(readyAt, l.bannedUntil)
  return entry.room, readyAt >= NEVER and NEVER or readyAt - now, receipt
end

local function amend(entry)
  local l, t, action = entry.ledger, entry.terms, entry.action
  local mark, current = floor(entry.token / GENERATIONS), entry.token % GENERATIONS == l.generation
  advance(l)
  l.changed = true
  if action == REFUND and current then
    l.kind.giveBack(l, t, mark)
  elseif action == RENEW and current and l.kind == Leases then
    Leases.renew(l, t, mark)
  elseif action == RELEASE then
    l.kind.giveBack(l, t, NEVER)
  elseif action == PARDON then
    l.bannedUntil = 0
  elseif action == RESET then
    l.generation, l.bannedUntil = (l.generation + 1) % GENERATIONS, 0
    l.kind.clear(l)
  end
end

-- The batch -----------------------------------------------------------------------------------------------------------

local terms, ledgers, entries, reply = {}, {}, {}, {}
local packedEntries = ARGV[2]

local function step(first, last, admitted)
  for i = last, first, -1 do
    local entry, reserve = entries[i], i < last and entries[i + 1].terms.role == RESERVE and entries[i + 1]
    inspect(entry)
    entry.passes = entry.fits or reserve and reserve.fits
    admitted = admitted and (entry.passes or entry.terms.role ~= ENFORCED)
  end
  local due
  for i = first, last do
    local entry = entries[i]
    if entry.terms.role ~= RESERVE then
      due = entry.terms.charging == ALWAYS or entry.terms.charging == IF_ADMITTED and admitted and entry.passes
    end
    local room, wait, receipt = post(entry, due)
    reply[3 * i - 2] = room
    reply[3 * i - 1] = wait
    reply[3 * i] = receipt
  end
end

for i = 3, #ARGV do
  local kind, role, charging, quota, depth, cost, period, ban, leaseTime, boundary1, boundary2, boundary3 =
    unpack('<BBBddddddddd', ARGV[i])
  terms[i - 3] = {
    kind = kind, role = role, charging = charging, quota = quota, depth = depth, cost = cost, period = period,
    ban = ban, lease = leaseTime, boundary1 = boundary1, boundary2 = boundary2, boundary3 = boundary3,
  }
end

-- A script cannot roll back, so every ledger is opened, and its format checked, before any is written.
for i, key in ipairs(KEYS) do
  local action, index, token = unpack('<BI4d', packedEntries, 13 * i - 12)
  local ledger = ledgers[key] or open(key, terms[index].kind)
  ledgers[key] = ledger
  entries[i] = {
    action = action, terms = terms[index], token = token, ledger = ledger,
    used = 0, room = 0, fits = false, passes = false,
  }
end

local first = 1
for i, entry in ipairs(entries) do
  if entry.action == STEP or entry.action == REFUSED_STEP then
    step(first, i, entry.action == STEP)
  elseif entry.action == READ then
    inspect(entry)
    reply[3 * i - 2], reply[3 * i - 1], reply[3 * i] = entry.used, max(0, entry.ledger.bannedUntil - now), 0
  elseif entry.action ~= JOIN then
    amend(entry)
    reply[3 * i - 2], reply[3 * i - 1], reply[3 * i] = 0, 0, 0
  end
  if entry.action ~= JOIN then first = i + 1 end
end

for _, l in pairs(ledgers) do
  if l.changed then save(l) end
end
return reply
