--!strict
-- `@engine/timers`: the part of the timer queue that scripts may call.
return require("../ecs/timer_queue").public
