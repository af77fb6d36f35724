-- Send Golly's selection to lifesearch: find an ancestor of it, or classify it.
-- The answer goes into a new layer. Escape stops a search.

local g = golly()

-- `lifesearch golly` fills this in, since a Golly that starts from the desktop knows of no venv.
local installation = nil

local MOST_CELLS = 2000000
local FOLDER = g.getdir("temp")
local SELECTION, ANSWER = "selection.rle", "lifesearch-answer.rle"
local OUTPUT, ERRORS, FINISHED = "lifesearch-output", "lifesearch-errors", "lifesearch-finished"
local IS_WINDOWS = g.os() == "Windows"

local function read(name)
    local file = io.open(FOLDER .. name)
    if not file then return nil end
    local text = file:read("a")
    file:close()
    return text
end

local function refuse(message)
    g.warn(message, false)
    g.exit()
end

-- The selection ---------------------------------------------------------------------------------

-- A multi-state cell array has three numbers a cell, and is padded to an odd length.
local function stride(cells)
    return #cells % 2 == 1 and 3 or 2
end

-- The cells to send, and a sentence on those that stay behind.
local function selected_cells()
    local is_near, area = pcall(function() return #g.getselrect() > 0 and g.getselrect() or g.getrect() end)
    if not is_near then
        refuse("Golly gives a script no cells beyond a billion from the origin. Select a nearer part.")
    end
    if g.empty() then refuse("There is no pattern.") end
    local population = tonumber(g.getpop())
    if math.min(population, area[3] * area[4]) > MOST_CELLS then
        refuse("This script sends at most 2,000,000 cells, and that may be more. Select a smaller part.")
    end
    local cells = g.getcells(area)
    if #cells == 0 then refuse("The selection has no live cells.") end
    local outside = population - #cells // stride(cells)
    if outside == 0 then return cells, "" end
    if outside == 1 then return cells, "1 cell outside the selection is left out. " end
    return cells, ("%.0f cells outside the selection are left out. "):format(outside)
end

-- Along one axis, where lifesearch is told that the cells start, and how far that is from their place.
-- It counts from the target's own corner, except between walls, where the place changes the answer.
local function start_along(cells, axis, grid_side)
    local least = math.maxinteger
    for i = axis, #cells - stride(cells) + axis, stride(cells) do least = math.min(least, cells[i]) end
    local has_walls = grid_side > 0 and g.getrule():find(":P")
    local start = has_walls and least or -(grid_side // 2)
    return start, least - start
end

-- Returns the shift that brings an answer back to the selection's place.
local function write_selection(cells)
    local x, dx = start_along(cells, 1, g.getwidth())
    local y, dy = start_along(cells, 2, g.getheight())
    g.store(cells, FOLDER .. SELECTION)
    -- Whether Golly writes a position depends on a preference.
    local rle = read(SELECTION):gsub("^#CXRLE[^\n]*\n", "")
    local file = assert(io.open(FOLDER .. SELECTION, "w"))
    assert(file:write(("#CXRLE Pos=%d,%d\n"):format(x, y), rle))
    assert(file:close())
    return dx, dy
end

-- Running lifesearch ----------------------------------------------------------------------------

local function quoted(word)
    if not IS_WINDOWS then return "'" .. word:gsub("'", [['\'']]) .. "'" end
    -- cmd.exe expands %NAME% even between quotes, and a backslash before a quote would escape it.
    return '"' .. word:gsub("(\\*)%%", '%1%1"^%%"'):gsub("\\+$", "%0%0") .. '"'
end

local function command_line(arguments)
    local words = {installation.python, "-E", "-P", installation.runner, FOLDER}
    for _, list in ipairs({arguments, installation.options}) do
        table.move(list, 1, #list, #words + 1, words)
    end
    for i, word in ipairs(words) do words[i] = quoted(word) end
    local line = ("%s >%s 2>%s %s echo >%s"):format(
        table.concat(words, " "), quoted(FOLDER .. OUTPUT), quoted(FOLDER .. ERRORS),
        IS_WINDOWS and "&" or ";", quoted(FOLDER .. FINISHED))
    -- cmd.exe drops the first and the last quote of its line.
    return IS_WINDOWS and '"' .. line .. '"' or line
end

local function wait()
    local began = os.time()
    while not read(FINISHED) do
        local progress = (read(ERRORS) or ""):match("%[[%d:]+%] ([^\n]*)\n$") or "working"
        g.show(("lifesearch, %d s: %s. Escape stops it."):format(os.time() - began, progress))
        g.sleep(100)
    end
end

-- What lifesearch said, without its pictures and its RLE: the verdict, and any details.
local function words_of(output)
    local paragraphs = {""}
    for line in output:gmatch("[^\r\n]+") do
        if line == "#C" then
            paragraphs[#paragraphs + 1] = ""
        elseif line:find("^#C ") then
            paragraphs[#paragraphs] = paragraphs[#paragraphs] .. line:sub(4) .. "\n"
        end
    end
    -- The second paragraph is a picture. A dialog's font would not keep the columns of the details.
    local details = table.concat(paragraphs, "", 3):gsub("  +", ": ")
    return paragraphs[1], details
end

local function run(arguments)
    for _, name in ipairs({ANSWER, OUTPUT, ERRORS, FINISHED}) do os.remove(FOLDER .. name) end
    -- Nothing is written to this pipe. The search stops when it closes, as it does even if Golly crashes.
    local pipe = assert(io.popen(command_line(arguments), "w"))
    local has_finished, interruption = pcall(wait)
    pipe:close()
    if not has_finished then error(interruption, 0) end
    g.show("")

    local verdict, details = words_of(read(OUTPUT) or "")
    local errors = read(ERRORS) or ""
    local complaint = ("\n" .. errors):match("\n(lifesearch: [^\r\n]*)")
    if verdict == "" then
        refuse(complaint or "lifesearch was not found, or did not finish. If it has moved, run "
            .. "`lifesearch golly` in a terminal again.\n\n" .. (errors:match("([^\r\n]+)%s*$") or ""))
    end
    -- An answer can come with a complaint, such as that the catalog could not keep it.
    if complaint then g.warn(complaint, false) end
    return verdict, details
end

-- The answer ------------------------------------------------------------------------------------

local function on_grid(place, side)
    return side == 0 and place or (place + side // 2) % side - side // 2
end

local function read_ancestor(rle, dx, dy)
    local x, y = rle:match("#CXRLE Pos=(%-?%d+),(%-?%d+)")
    local data = ("\n" .. rle):match("\nx = [^\n]*\n(.*)"):gsub("%s", "")
    local cells = g.parse(data, tonumber(x or 0) + dx, tonumber(y or 0) + dy)
    local width, height = g.getwidth(), g.getheight()
    for i = 1, #cells, 2 do
        cells[i], cells[i + 1] = on_grid(cells[i], width), on_grid(cells[i + 1], height)
    end
    return cells
end

-- A new layer has the rule, the grid and the view of the one before it.
local function add_layer(name, cells)
    g.addlayer()
    local x, y = g.getpos()
    local scale = g.getmag()
    -- After g.new, Golly does not record each cell for Undo. It also resets the view.
    g.new(name)
    g.putcells(cells)
    g.setmag(scale)
    g.setpos(x, y)
    if not g.empty() and not g.visrect(g.getrect()) then g.fit() end
    g.update()
end

local function father(cells, generations, left_out)
    local dx, dy = write_selection(cells)
    local verdict = run({"father", SELECTION, "--generations", generations, "-o", ANSWER})
    local rle = read(ANSWER)
    if not rle then return g.note(verdict .. "\n" .. left_out, false) end
    local name = generations == "1" and "father" or generations .. " generations back"
    add_layer(name, read_ancestor(rle, dx, dy))
    g.show(left_out .. verdict:gsub("\n", " "))
end

local function classify(cells, left_out)
    write_selection(cells)
    local verdict, details = run({"classify", SELECTION})
    add_layer(verdict:match("^[^:;\n]*"), cells)
    g.show(left_out .. verdict:gsub("\n", " "))
    g.note(verdict .. "\n" .. details .. "\n" .. left_out, false)
end

if not installation then
    refuse("This copy does not know where lifesearch is. Run `lifesearch golly` in a terminal, "
        .. "and use the script that it installs.")
end
if g.numlayers() == g.maxlayers() then refuse("The answer needs a new layer. Delete one first.") end
local cells, left_out = selected_cells()
local question = "How many generations back? Or type c to classify."
local reply = g.getstring(left_out == "" and question or left_out .. "\n" .. question, "1", "lifesearch")
reply = reply:lower():match("^%s*(.-)%s*$")
local generations = reply:match("^0*([1-9]%d*)$")
if reply == "c" or reply == "classify" then
    classify(cells, left_out)
elseif generations then
    father(cells, generations, left_out)
else
    refuse("Type a whole number of generations from 1 up, or c to classify.")
end
