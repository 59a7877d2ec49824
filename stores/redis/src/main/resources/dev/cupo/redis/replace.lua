#!lua
-- Sets the record KEYS[1] to ARGV[2] for ARGV[3] milliseconds, if it is now ARGV[1].
-- An empty string stands for no record, and for no expiry.

local FULL = false -- True in the version that Script.java makes for a full Redis.

local key, expected, value, lifetime = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if (redis.call('GET', key) or '') ~= expected then return 0 end
if value == '' then
  redis.call('DEL', key)
elseif lifetime == '' then
  redis.call('SET', key, value)
elseif FULL and expected == '' then
  return redis.error_reply('FULL maxmemory leaves no room for a new record')
else
  redis.call('SET', key, value, 'PX', lifetime)
end
return 1
