package rename

import "strings"

// alphabet is in the order of how common each character is in JavaScript code.
// The digits, which cannot start a name, come last.
const alphabet = "etnrisoaclufdhpmgvybxw_STMCAERPDILNOFBUkjzqVGHWKXYZJQ$0123456789"

const (
	// letters counts the characters that can start a name.
	letters = len(alphabet) - len("0123456789")
	// commonLetters are those that a longer name has before its last character.
	// After gzip, three of them cost less than two rare ones.
	commonLetters = 18
	// maxLength is that of the last name that any file needs.
	maxLength = 6
)

// shortKeywords holds the words of up to maxLength letters that cannot name a variable everywhere.
var shortKeywords = strings.Fields(`do if in of for let new try var case else enum eval null this true void with
	async await break catch class const false super throw while yield
	delete export import public return static switch typeof`)

// shortName returns the identifier with the given number, shortest first.
func shortName(number int) string {
	if number < letters {
		return alphabet[number : number+1]
	}
	number -= letters
	length := 2
	for count := commonLetters * len(alphabet); number >= count; count *= commonLetters {
		number, length = number-count, length+1
	}
	name := make([]byte, length)
	for i := range length - 1 {
		name[i], number = alphabet[number%commonLetters], number/commonLetters
	}
	name[length-1] = alphabet[number]
	return string(name)
}

// numberOf undoes [shortName]. It returns -1 for a name that is never given out.
func numberOf(name string) int {
	if len(name) == 1 {
		return strings.IndexByte(alphabet[:letters], name[0])
	}
	if name == "" || len(name) > maxLength {
		return -1
	}
	number, shorter, count := strings.IndexByte(alphabet, name[len(name)-1]), letters, len(alphabet)
	for i := len(name) - 2; i >= 0 && number >= 0; i-- {
		digit := strings.IndexByte(alphabet[:commonLetters], name[i])
		if digit < 0 {
			return -1
		}
		number, count = number*commonLetters+digit, count*commonLetters
		if i > 0 {
			shorter += count
		}
	}
	if number < 0 {
		return -1
	}
	return shorter + number
}
