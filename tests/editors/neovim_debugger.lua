-- A stand-in for nvim-dap, which no package manager of the tests has, and a user of it. It reads the same tables,
-- starts the adapter that they name, and speaks to it as a client in Lua does.
local dap = { adapters = {}, configurations = {} }
local session, seen = { callbacks = {} }, {}
package.loaded.dap = dap

function dap.session() return session end

function session:request(command, arguments, callback)
  table.insert(self.callbacks, callback or function() end)
  local body = vim.json.encode({ seq = #self.callbacks, type = "request", command = command, arguments = arguments })
  vim.fn.chansend(self.job, ("Content-Length: %d\r\n\r\n%s"):format(#body, body))
end

local unread, stop = "", nil
local function receive(_, lines)
  unread = unread .. table.concat(lines, "\n")
  while true do
    local _, last, length = unread:find("^Content%-Length: (%d+)\r\n\r\n")
    if not last or #unread < last + length then return end
    local message = vim.json.decode(unread:sub(last + 1, last + length))
    unread = unread:sub(last + length + 1)
    if message.event == "stopped" then stop = message.body end
    if message.type == "response" then
      session.callbacks[message.request_seq](not message.success and message or nil, message.body)
    end
  end
end

local function ask(command, arguments)
  local answer
  session:request(command, arguments, function(failure, body) answer = failure or body end)
  assert(vim.wait(120000, function() return answer ~= nil end), command)
  return answer
end

local function move(command, arguments)
  stop = nil
  ask(command, arguments)
  assert(vim.wait(120000, function() return stop ~= nil end), command)
  local frame = ask("stackTrace", { threadId = stop.threadId }).stackFrames[1]
  table.insert(seen, ("%s:%d"):format(frame.source.name, frame.line))
end

local function expanded(value)
  if type(value) == "table" then return vim.tbl_map(expanded, value) end
  return ({ ["${file}"] = vim.fn.expand("%:p"), ["${workspaceFolder}"] = vim.fn.getcwd() })[value] or value
end

function DebugAsAUser()
  local configuration = expanded(dap.configurations[vim.bo.filetype][1])
  local adapter = dap.adapters[configuration.type]
  session.job = vim.fn.jobstart({ adapter.command, unpack(adapter.args) }, { on_stdout = receive })
  vim.notify = function(message) table.insert(seen, message) end
  ask("initialize", { adapterID = "nvim-dap", pathFormat = "path", linesStartAt1 = true })
  ask(configuration.request, configuration)
  ask("setBreakpoints", { source = { path = vim.fn.expand("%:p") }, breakpoints = { { line = vim.fn.search("!Speak") } } })
  move("configurationDone", {})
  vim.cmd("BotalkBreak turn 0")
  vim.cmd("BotalkBreak Belief:Enemy|Ford|Soldiers")
  move("reverseContinue", { threadId = stop.threadId })
  vim.cmd("BotalkBreak")
  move("continue", { threadId = stop.threadId })
  ask("disconnect", {})
  vim.fn.writefile(seen, "seen.txt")
end
