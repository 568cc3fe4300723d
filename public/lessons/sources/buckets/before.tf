variable "buckets" {
  default = ["invoices", "uploads"]
}

resource "aws_s3_bucket" "store" {
  count         = length(var.buckets)
  bucket        = "acme-${var.buckets[count.index]}"
  force_destroy = true
}
