// Two breadth-first searches: start to lever, then lever to exit.

class Solution {
    private val steps = listOf(-1 to 0, 1 to 0, 0 to -1, 0 to 1)

    fun solution(maps: Array<String>): Int {
        val first = shortest(maps, 'S', 'L') ?: return -1
        val second = shortest(maps, 'L', 'E') ?: return -1
        return first + second
    }

    private fun shortest(maps: Array<String>, source: Char, target: Char): Int? {
        val startRow = maps.indexOfFirst { source in it }
        val startCol = maps[startRow].indexOf(source)
        val time = Array(maps.size) { IntArray(maps[0].length) { -1 } }
        time[startRow][startCol] = 0
        val queue = ArrayDeque(listOf(startRow to startCol))
        while (queue.isNotEmpty()) {
            val (row, col) = queue.removeFirst()
            if (maps[row][col] == target) {
                return time[row][col]
            }
            for ((down, right) in steps) {
                val r = row + down
                val c = col + right
                if (r in maps.indices && c in maps[r].indices && maps[r][c] != 'X' && time[r][c] < 0) {
                    time[r][c] = time[row][col] + 1
                    queue.addLast(r to c)
                }
            }
        }
        return null
    }
}
