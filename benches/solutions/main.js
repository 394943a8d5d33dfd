
console.log(solution(require("fs").readFileSync(0, "utf8").trim().split("\n")));
