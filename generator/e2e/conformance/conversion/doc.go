// Package conversion compares the converter with the test data of terraform-google-conversion.
package conversion
