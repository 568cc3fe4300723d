variable "buckets" {
  default = ["backups", "invoices", "uploads"]
}

resource "aws_s3_bucket" "store" {
  for_each      = toset(var.buckets)
  bucket        = "acme-${each.key}"
  force_destroy = true
}

moved {
  from = aws_s3_bucket.store[0]
  to   = aws_s3_bucket.store["invoices"]
}

moved {
  from = aws_s3_bucket.store[1]
  to   = aws_s3_bucket.store["uploads"]
}
