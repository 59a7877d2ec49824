#!lua
-- The ledgers of dev.cupo.ledger, under the same names, for a batch of entries. Batch.java packs the arguments.
--
--   KEYS[i]    the ledger of entry i
--   ARGV[1]    what time the caller expects it to be here
--   ARGV[2]    for each entry, a byte: its action
--   ARGV[3]    for each entry: the index of its terms, and a receipt or the id for a new lease
--   ARGV[4..]  the terms
--
-- The reply is three numbers for each entry, or in their place why its step was not taken. The first line
-- makes Redis turn the script down whole, before it starts, on a replica or when memory is full.

local FULL = false -- True in the version that Script.java makes for a full Redis, which creates no key.

local call, pack, unpack, format = redis.call, struct.pack, struct.unpack, string.format
local min, max, floor, ceil = math.min, math.max, math.floor, math.ceil

local function clock() local time = call('TIME') return time[1] * 1000 + floor(time[2] / 1000) end

-- The boundaries in the terms are those within a second of the expected time. If that is off, the caller tries again.
local now = clock()
if math.abs(now - ARGV[1]) > 1000 then return now end

local NEVER, LATEST, MAX_USAGE, GENERATIONS, EXACT_HOLDS = 2 ^ 43 - 1, 2 ^ 43 - 1 - 2 ^ 39, 2e15, 1024, 1024
local SLIDING, FIXED, ANCHORED, SMOOTH, CONCURRENT = 0, 1, 2, 3, 4
local ENFORCED, RESERVE = 0, 2
local IF_ADMITTED, ALWAYS = 0, 1
local JOIN, STEP, REFUSED_STEP, READ, REFUND, RELEASE, RENEW, RESET, PARDON = 0, 1, 2, 3, 4, 5, 6, 7, 8

local FORMAT, SUMMARY, SUMMARY_SIZE = 1, '<dddddddHHHHB', 65
local SLOT, MOST_SLOTS, WRAP = 16, 16384, 2 ^ 52 -- Running totals wrap, to stay exact.
local GRACE = 10000 -- A key outlives its use by this much, so that few steps have to move its expiry.

local function damaged() error('A ledger is damaged', 0) end

local function summarise(l)
  return pack(SUMMARY, l.lastAt, l.total, l.seenAt, l.bannedUntil, l.keptUntil, l.amount, l.firstAt,
    l.oldest, l.newest, l.size, l.generation, FORMAT)
end

-- Redis would format a number slowly.
local function range(l, from, to) return call('GETRANGE', l.key, format('%d', from), format('%d', to - 1)) end

-- Any ledger but leases is a string: l.size slots, then the summary.
local function writeString(l)
  local newest, size = l.newest, l.size
  local live = newest - l.oldest
  if size > 2 * live + 4 then -- Most slots are spent, so copying the rest costs each of those one.
    local slots = live > 0 and range(l, l.oldest * SLOT, newest * SLOT) or ''
    l.oldest, l.newest, l.size = 0, live, live
    return call('SET', l.key, slots .. summarise(l), 'KEEPTTL')
  end
  local tail = summarise(l)
  if size > newest then tail = tail:sub(1, SLOT):rep(size - newest) .. tail end -- Redis cannot shorten a string.
  local length = call('SETRANGE', l.key, newest == 0 and '0' or format('%d', newest * SLOT), tail)
  if length ~= size * SLOT + SUMMARY_SIZE then damaged() end
end

-- Each kind of ledger is a table of functions. Redis runs this file from the top for each batch, so a kind is made only
-- if the batch has it.

-- Holds, numbered from l.oldest to l.newest. Slot n has the return time of hold n and the running total of units up to
-- it. The summary starts with the newest slot, so a step adds a hold by writing the summary one slot further on.
local function holdLog()
  -- When hold n returns, and the units in it and all later ones.
  local function hold(l, n)
    if n == l.oldest then return l.firstAt, l.amount end
    local bytes = range(l, n * SLOT - 8, n * SLOT + 8)
    if #bytes < SLOT then damaged() end
    local before, returnsAt = unpack('<dd', bytes)
    local held = (l.total - before) % WRAP
    if not (held <= l.amount and l.firstAt <= returnsAt and returnsAt <= l.lastAt) then damaged() end
    return returnsAt, held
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

  -- Lowers the running totals from hold n on, and removes that hold if it is now empty.
  local function shrink(l, n, freed, empty)
    local later, slots = range(l, (empty and n + 1 or n) * SLOT, (l.newest + 1) * SLOT), {}
    for offset = 1, #later - SLOT + 1, SLOT do
      local returnsAt, total = unpack('<dd', later, offset)
      slots[#slots + 1] = pack('<dd', returnsAt, (total - freed) % WRAP)
    end
    if #slots == 0 then l.lastAt = hold(l, n - 1) end
    call('SETRANGE', l.key, n * SLOT, table.concat(slots))
    l.newest, l.total = n - 1 + #slots, (l.total - freed) % WRAP
  end

  local function returnTime(l, t)
    local exact = l.seenAt + t.period
    if t.window == SLIDING then
      if l.newest - l.oldest + 1 < EXACT_HOLDS or exact <= l.lastAt then return exact end
      return exact + -exact % floor(t.period / 1000)
    elseif l.amount > 0 then
      return l.lastAt
    elseif t.window == FIXED then
      if l.seenAt < t.boundary1 then return t.boundary1 end
      if l.seenAt < t.boundary2 then return t.boundary2 end
      if l.seenAt < t.boundary3 then return t.boundary3 end
      return exact - (l.seenAt - t.boundary3) % t.period -- This clock has stepped back by whole windows.
    end
    return t.window == ANCHORED and exact or NEVER
  end

  return {
    returnTime = returnTime,

    dropReturned = function(l)
      if l.lastAt <= l.seenAt then
        l.amount, l.oldest = 0, l.newest
      else
        l.oldest, l.firstAt, l.amount = search(l, l.seenAt, -1)
        if l.oldest > l.newest then damaged() end
        l.changed = true
      end
    end,

    take = function(l, t, units)
      local returnsAt, amount = returnTime(l, t), l.amount
      if amount == 0 then
        l.oldest, l.firstAt, l.lastAt = l.newest, returnsAt, returnsAt
      elseif returnsAt > l.lastAt then
        local newest = l.newest + 1
        l.newest, l.lastAt = newest, returnsAt
        if newest > l.size then l.size = newest end
      end
      l.amount, l.total = amount + units, (l.total + units) % WRAP
      return l.lastAt
    end,

    giveBack = function(l, t, mark)
      if l.amount == 0 then return end
      local following, followingAt, heldAfter = l.newest + 1, NEVER, 0
      if mark < l.lastAt then following, followingAt, heldAfter = search(l, mark, -1) end
      local returnsAt, held = hold(l, following - 1)
      if returnsAt ~= mark then return end
      local freed = min(t.cost, held - heldAfter)
      local empty = freed == held - heldAfter
      if following - 1 > l.oldest then
        shrink(l, following - 1, freed, empty)
      elseif empty and heldAfter > 0 then
        l.oldest, l.firstAt = following, followingAt
      end
      l.amount = l.amount - freed
    end,

    whenUsageIs = function(l, _, units)
      local excess = l.amount - units
      if excess <= 1 then return excess == 1 and l.firstAt or l.seenAt end
      return (hold(l, search(l, NEVER, units) - 1))
    end,
  }
end

-- A token bucket: l.amount is the debt at l.firstAt, and it is paid at l.lastAt.
local function bucket()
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

  return {
    dropReturned = function() end,
    used = function(l, t) return ceil(owed(l, t) / t.period) end,
    returnTime = function(l, t) return whenPaid(l, t, t.period) end,
    take = function(l, t, units) return owe(l, t, owed(l, t) + units * t.period) end,

    giveBack = function(l, t, mark)
      if l.seenAt < mark then owe(l, t, max(0, owed(l, t) - min(t.cost * t.period, (mark - l.seenAt) * t.quota))) end
    end,

    whenUsageIs = function(l, t, units)
      local excess = owed(l, t) - units * t.period
      return excess <= 0 and l.seenAt or min(l.lastAt, whenPaid(l, t, excess))
    end,
  }
end

-- Leases: a hash of the summary and each lease by its id. None ends before l.firstAt, or after l.lastAt.
local function leases()
  local function lease(l, t, id, units)
    local endsAt = l.seenAt + t.lease
    call('HSET', l.key, id, pack('<dd', endsAt, units))
    l.firstAt, l.lastAt = min(l.firstAt, endsAt), max(l.lastAt, endsAt)
  end

  local function parse(l, bytes)
    if #bytes ~= 16 then damaged() end
    local endsAt, units = unpack('<dd', bytes)
    if not (0 <= endsAt and endsAt <= l.lastAt and 0 <= units and units <= l.amount) then damaged() end
    return endsAt, units
  end

  local function unitsOf(l, id)
    local found = call('HGET', l.key, id)
    return found and select(2, parse(l, found))
  end

  return {
    returnTime = function(l, t) return l.seenAt + t.lease end,
    whenUsageIs = function(l, t, units) return l.amount <= units and l.seenAt or l.seenAt + t.lease end,

    dropReturned = function(l)
      local fields, held, firstAt = call('HGETALL', l.key), 0, l.lastAt
      for i = 1, #fields, 2 do
        if fields[i] ~= 'summary' then
          local endsAt, units = parse(l, fields[i + 1])
          if endsAt <= l.seenAt then
            call('HDEL', l.key, fields[i])
          else
            held, firstAt = held + units, min(firstAt, endsAt)
          end
        end
      end
      l.amount, l.firstAt, l.changed = held, firstAt, true
    end,

    take = function(l, t, units, id)
      if l.amount == 0 then l.firstAt = NEVER end
      l.amount = l.amount + units
      lease(l, t, id, units)
      return id
    end,

    renew = function(l, t, id)
      local units = unitsOf(l, id)
      if units then lease(l, t, id, units) end
    end,

    giveBack = function(l, _, id)
      l.amount = l.amount - (unitsOf(l, id) or 0)
      call('HDEL', l.key, id)
    end,
  }
end

-- Any ledger ----------------------------------------------------------------------------------------------------------

local terms, kinds = {}, {}
for i = 4, #ARGV do
  local window, role, charging, quota, depth, cost, period, ban, lease, boundary1, boundary2, boundary3 =
    unpack('<BBBddddddddd', ARGV[i])
  local make = window == SMOOTH and bucket or window == CONCURRENT and leases or holdLog
  kinds[make] = kinds[make] or make()
  terms[i - 3] = {
    kind = kinds[make], window = window, role = role, charging = charging, quota = quota, depth = depth, cost = cost,
    period = period, ban = ban, lease = lease, boundary1 = boundary1, boundary2 = boundary2, boundary3 = boundary3,
  }
end

local keys, entries = KEYS, ARGV[3]
local EMPTY = ('\0'):rep(SUMMARY_SIZE - 1) .. string.char(FORMAT)

local function refuse(version)
  if version == FORMAT then damaged() end
  error(format('A ledger has format %d, and this version of Cupo reads %d', version, FORMAT), 0)
end

-- Fills l with the ledger of entry i, less what has returned, and with the entry's room.
local function inspect(l, i)
  local index, token = unpack('<I4d', entries, 12 * i - 11)
  local t, key, summary = terms[index], keys[i], nil
  if t.window == CONCURRENT then
    summary = call('HGET', key, 'summary') or ''
  else
    summary = call('GETRANGE', key, '-65', '-1')
  end
  if summary == '' then summary = EMPTY elseif #summary ~= SUMMARY_SIZE then refuse(summary:byte(-1)) end

  local lastAt, total, seenAt, bannedUntil, keptUntil, amount, firstAt, oldest, newest, size, generation, version =
    unpack(SUMMARY, summary)
  -- Figures that no step writes could grant units without end. Each comparison also fails for what is not a number.
  if not (version == FORMAT and 0 <= amount and 0 <= firstAt and firstAt <= lastAt and lastAt <= NEVER
      and seenAt <= LATEST and bannedUntil <= NEVER and oldest <= newest and newest <= size and size < MOST_SLOTS) then
    refuse(version)
  end
  if now > seenAt then seenAt = now end

  l.key, l.terms, l.token, l.changed = key, t, token, false
  l.lastAt, l.total, l.seenAt, l.bannedUntil, l.keptUntil = lastAt, total, seenAt, bannedUntil, keptUntil
  l.amount, l.firstAt, l.oldest, l.newest, l.size, l.generation = amount, firstAt, oldest, newest, size, generation
  if firstAt <= seenAt and amount > 0 then t.kind.dropReturned(l) end

  local used = t.window == SMOOTH and t.kind.used(l, t) or l.amount
  if used > 2 * MAX_USAGE then damaged() end
  local room = t.depth - used
  if seenAt < bannedUntil and room > 0 then room = 0 end
  l.used, l.room = used, room
  return t, room >= t.cost
end

local function save(l, t)
  local lastAt, keptUntil = l.lastAt, l.keptUntil
  if lastAt == NEVER and l.amount == 0 and l.generation == 0 then lastAt = 0 end -- A capacity that voids no receipt.
  local expiresAt = max(l.seenAt, l.bannedUntil, lastAt)
  local kept = expiresAt < keptUntil and keptUntil <= expiresAt + GRACE
  if not kept then l.keptUntil = expiresAt + GRACE end

  if t.window == CONCURRENT then call('HSET', l.key, 'summary', summarise(l)) else writeString(l) end

  if kept then return end
  if expiresAt == NEVER then call('PERSIST', l.key) else call('PEXPIRE', l.key, ceil(l.keptUntil - now)) end
end

-- Returns the entry's room, wait and receipt.
local function post(l, t, due)
  local kind, room, cost = t.kind, l.room, t.cost
  local bans = room < cost and t.ban > 0 and l.seenAt >= l.bannedUntil
  if bans then l.bannedUntil = l.seenAt + t.ban end
  local receipt, left = 0, room
  if due then
    receipt, left = kind.take(l, t, min(cost, MAX_USAGE - l.used), l.token) * GENERATIONS + l.generation, room - cost
  end
  if due or bans or l.changed then save(l, t) end

  local awaited = left > 0 and left + 1 or 1
  if awaited < cost and (not due or t.charging == ALWAYS) then awaited = cost end
  local readyAt = NEVER
  if awaited <= t.depth then
    readyAt = kind.whenUsageIs(l, t, t.depth - awaited)
  elseif room >= cost then
    readyAt = kind.returnTime(l, t)
  end
  if readyAt < l.bannedUntil then readyAt = l.bannedUntil end
  return room, readyAt >= NEVER and NEVER or readyAt - now, receipt
end

-- The batch -----------------------------------------------------------------------------------------------------------

local reply = {}
local ledgers = {} -- Each step fills the same few tables, which is cheaper than making them.

local function step(first, last, action)
  local admitted, excused = action == STEP, false
  for i = last, first, -1 do
    local l = ledgers[last - i + 1] or {}
    ledgers[last - i + 1] = l
    local t, fits = inspect(l, i)
    if FULL and l.keptUntil == 0 then -- The parent of a new reserve decides alone.
      if t.role ~= RESERVE then error('A ledger is new, and there is no room for it', 0) end
      fits = t.cost == 0
    end
    local passes = fits or excused
    l.passes, excused = passes, fits and t.role == RESERVE
    if not passes and t.role == ENFORCED then admitted = false end
  end
  local due
  for i = first, last do
    local l = ledgers[last - i + 1]
    local t = l.terms
    if t.role ~= RESERVE then due = t.charging == IF_ADMITTED and admitted and l.passes or t.charging == ALWAYS end
    local room, wait, receipt
    if FULL and l.keptUntil == 0 then room, wait, receipt = 0, NEVER, 0 else room, wait, receipt = post(l, t, due) end
    reply[3 * i - 2] = room
    reply[3 * i - 1] = wait
    reply[3 * i] = receipt
  end
end

-- Reads or amends the ledger of one entry, and reports its earlier usage and what is left of its ban.
local function visit(i, _, action)
  local l = {}
  local t = inspect(l, i)
  local writable = not FULL or l.keptUntil > 0
  local mark, current = floor(l.token / GENERATIONS), l.token % GENERATIONS == l.generation
  if action == REFUND and current then
    t.kind.giveBack(l, t, mark)
  elseif action == RENEW and current and t.window == CONCURRENT then
    t.kind.renew(l, t, mark)
  elseif action == RELEASE then
    t.kind.giveBack(l, t, NEVER)
  elseif action == PARDON then
    l.bannedUntil = 0
  elseif action == RESET then
    call('DEL', l.key)
    l.generation, l.bannedUntil, l.keptUntil = (l.generation + 1) % GENERATIONS, 0, 0
    l.amount, l.oldest, l.newest, l.size = 0, 0, 0, 0
  end
  if writable and (action ~= READ or l.changed) then save(l, t) end
  reply[3 * i - 2], reply[3 * i - 1], reply[3 * i] = l.used, max(0, l.bannedUntil - now), 0
end

-- A ledger that is unreadable or finds no room fails only its own step, and a reset removes it. Any other problem fails
-- the batch.
local function fail(first, last, action, problem)
  if problem:find('^WRONGTYPE') then problem = 'A ledger is of another type' end
  if not problem:find('^A ledger') then error({ err = problem }) end
  if action == RESET then call('DEL', keys[last]) end
  for n = 3 * first - 2, 3 * last do reply[n] = action == RESET and 0 or problem end
end

local first, actions, byte = 1, ARGV[2], string.byte
for i = 1, #actions do
  local action = byte(actions, i)
  if action ~= JOIN then
    local done, problem = pcall(action < READ and step or visit, first, i, action)
    if not done then fail(first, i, action, problem) end
    first = i + 1
  end
end
return reply
