#!lua
-- Sets the record KEYS[1] to ARGV[2] for ARGV[3] milliseconds, if it is now ARGV[1].
-- An empty string stands for no record, and for no expiry.

local key, expected, value, lifetime = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
if (redis.call('GET', key) or '') ~= expected then return 0 end
if value == '' then
  redis.call('DEL', key)
elseif lifetime == '' then
  redis.call('SET', key, value)
else
  redis.call('SET', key, value, 'PX', lifetime)
end
return 1
