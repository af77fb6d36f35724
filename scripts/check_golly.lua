-- The cases of scripts/check_golly, which Golly runs. The dialogs are replaced by ones that need no click.

local g = golly()
local report = assert(io.open("report", "w"))
local GLIDER, BEEHIVE = "bo$2bo$3o!", "b2o$o2bo$b2o!"
local failures = 0

-- Runs the script with this reply to its question, and returns all that it said.
local function ask(reply, script, replaced)
    local said, stopped = {}, {}
    local function say(words) said[#said + 1] = words end
    local quiet = setmetatable(replaced or {}, {__index = g})
    quiet.note, quiet.warn, quiet.show = say, say, say
    quiet.getstring = function() return reply end
    quiet.exit = function() error(stopped) end
    local globals = setmetatable({golly = function() return quiet end}, {__index = _G})
    local ended, why = pcall(assert(loadfile(script or "usual/lifesearch.lua", "t", globals)))
    if not ended and why ~= stopped then say("error: " .. tostring(why)) end
    return table.concat(said, "\n")
end

local function live_cells(area)
    local cells, places = g.getcells(area), {}
    local stride = #cells % 2 == 1 and 3 or 2
    for i = 1, #cells - stride + 1, stride do
        if stride == 2 or cells[i + 2] % 2 == 1 then places[#places + 1] = cells[i] .. "," .. cells[i + 1] end
    end
    return table.concat(places, " ")
end

local function expect(said, words)
    assert(said:find(words, 1, true), ("expected %q in: %s"):format(words, said))
end

local function case(name, rule, rle, x, y, check)
    while g.numlayers() > 1 do g.dellayer() end
    g.new("target")
    g.setalgo("QuickLife")
    g.setrule(rule)
    g.putcells(g.parse(rle, x, y))
    local passed, why = pcall(check)
    failures = failures + (passed and 0 or 1)
    report:write(passed and "ok    " or "FAIL  ", name, passed and "" or ": " .. tostring(why), "\n"):flush()
end

-- The new layer must have the same rule, and become the selection in its place when Golly runs it.
local function answered(reply, generations, words)
    local rule, whole = g.getrule(), live_cells(g.getrect())
    local target = #g.getselrect() > 0 and live_cells(g.getselrect()) or whole
    local said = ask(reply)
    expect(said, words)
    assert(g.numlayers() == 2 and g.getlayer() == 1 and g.getrule() == rule, "no new layer in the same rule")
    g.run(generations)
    local result = live_cells(g.getrect())
    assert(result == target, ("it became %s, not %s"):format(result, target))
    g.setlayer(0)
    assert(live_cells(g.getrect()) == whole, "the first layer changed")
    return said
end

local function goes_back(generations)
    return function()
        assert(not answered(tostring(generations), generations, "Found a"):find("left out"))
    end
end

local function only_says(words, reply, script, replaced)
    local layers = g.numlayers()
    expect(ask(reply or "1", script, replaced), words)
    assert(g.numlayers() == layers, "a layer was added")
end

local function cases()
    case("the whole pattern", "B3/S23", GLIDER, -40, 17, goes_back(1))
    case("three generations, far away", "B3/S23", BEEHIVE, 900000000, -900000000, goes_back(3))
    case("a torus", "B3/S23:T8,8", GLIDER, -4, 1, goes_back(2))
    case("across a torus's edge", "B36/S23:T9,7", "2o6bo6$o!", -4, -3, goes_back(1))
    case("a large torus", "B3/S23:T100,80", GLIDER, 47, 37, goes_back(2))
    case("a cylinder", "B3/S23:T0,7", GLIDER, 50, 1, goes_back(2))
    case("a corner between walls", "B3/S23:P9,8", GLIDER, 2, 1, goes_back(2))
    case("a corridor", "B3/S23:P7,0", GLIDER, -3, -70, goes_back(2))
    case("a corridor across", "B3/S23:P0,7", GLIDER, 70, 1, goes_back(1))
    case("an isotropic rule", "B3/S2-i34q", GLIDER, 5, 5, goes_back(2))
    case("a hexagonal rule", "B2/S34H", "2o!", 5, -9, goes_back(1))
    local map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
    case("a MAP rule", map, GLIDER, -9, 4, goes_back(1))
    case("LifeHistory", "LifeHistory", "BAB$2BC$3A!", 7, 7, goes_back(2))
    case("without Save Extended RLE", "B3/S23:P9,8", GLIDER, -4, 0, function()
        local before = g.setoption("savexrle", 0)
        goes_back(1)()
        g.setoption("savexrle", before)
    end)
    case("a selection with a dead border", "B3/S23", GLIDER, 10, 20, function()
        g.putcells(g.parse(BEEHIVE, -20, 0))
        g.select({5, 18, 12, 9})
        answered(" 2 ", 2, "6 cells outside the selection are left out")
    end)
    case("classify", "B3/S23", GLIDER, 10, 20, function()
        expect(answered("C", 0, "glider: a spaceship of period 4"), "apgcode: xq4_153")
    end)
    case("classify a large pattern", "B3/S23", (("2o2b"):rep(3000) .. "$"):rep(2), 0, 0, function()
        expect(answered("c", 0, "till life"), "cells: 12,000")
    end)
    case("a Garden of Eden", "B3/S23", "o!", 0, 0, function()
        g.open("orphan.rle")
        g.setrule("B3/S23")
        only_says("Garden of Eden")
    end)
    local word = "o3bob5obo5bo$o3bobo5bo5bo$5ob4o2bo5bo$o3bobo5bo5bo$o3bob5ob5ob5o!"
    case("a timeout", "B3/S23", word, 0, 0, function()
        only_says("Unknown: ", "30", "hasty/lifesearch.lua")
    end)
    case("stopping a search", "B3/S23", word, 0, 0, function()
        local began = os.time()
        local function escape(time)
            if os.time() - began > 2 then error("stopped", 0) end
            g.sleep(time)
        end
        only_says("error: stopped", "30", nil, {sleep = escape})
        assert(os.time() - began < 10, "the search went on")
    end)
    case("a refused rule", "12/34/3", GLIDER, 0, 0, function() only_says("Generations") end)
    case("a refused grid", "B3/S23:K8*,8", GLIDER, 0, 0, function() only_says("Klein") end)
    case("a rule's name stays text", "B3/S23", GLIDER, 0, 0, function()
        local name = "a'b`id`%d"
        local file = assert(io.open(g.getdir("rules") .. name .. ".rule", "w"))
        file:write("@RULE ", name, "\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"):close()
        g.setrule(name)
        only_says("b`id`%d")
    end)
    case("a bad reply", "B3/S23", GLIDER, 0, 0, function()
        for _, reply in ipairs({"", "0", "-1", "1.5", "1; id"}) do only_says("Type a whole number", reply) end
    end)
    case("no pattern", "B3/S23", "!", 0, 0, function() only_says("There is no pattern") end)
    case("an empty selection", "B3/S23", GLIDER, 0, 0, function()
        g.select({9, 9, 3, 3})
        only_says("no live cells")
    end)
    case("too far away", "B3/S23", GLIDER, 0, 0, function()
        g.setalgo("HashLife")
        g.setbase(2)
        g.setstep(40)
        g.step()
        only_says("beyond a billion")
    end)
    case("too many cells", "B3/S23", "!", 0, 0, function()
        g.select({0, 0, 1500, 1500})
        g.randfill(100)
        only_says("at most 2,000,000 cells")
    end)
    case("no layer left", "B3/S23", GLIDER, 0, 0, function()
        while g.numlayers() < g.maxlayers() do g.duplicate() end
        only_says("Delete one first")
    end)
    case("lifesearch has moved", "B3/S23", GLIDER, 0, 0, function()
        local script = io.open("usual/lifesearch.lua"):read("a"):gsub('python = "', "%0/gone")
        io.open("moved.lua", "w"):write(script):close()
        only_says("lifesearch was not found", "1", "moved.lua")
    end)
    case("a copy that was not installed", "B3/S23", GLIDER, 0, 0, function()
        only_says("Run `lifesearch golly`", "1", "uninstalled.lua")
    end)
end

local ended, why = pcall(cases)
local summary = failures > 0 and failures .. " failed." or "All passed."
report:write(ended and summary or tostring(why), "\n"):close()
os.exit(0)
